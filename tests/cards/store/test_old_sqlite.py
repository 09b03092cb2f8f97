import sqlite3
import zipfile
from functools import partial

import pytest


@pytest.mark.parametrize("command", ["cards", "restore --yes", "restore --afresh"])
def test_the_version_needed_is_named_and_nothing_is_touched(run, home, monkeypatch, command):
    run("cards")
    before = {path: path.read_bytes() for path in home.glob("*.*")}
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 34, 1))
    code, _, error = run(*command.split())
    assert (code, "SQLite 3.35 or later is needed, but Python has 3.34.1" in error) == (1, True)
    assert {path: path.read_bytes() for path in home.glob("*.*")} == before


def test_a_build_without_json(run, monkeypatch):
    class WithoutJson(sqlite3.Connection):
        def execute(self, query, *values):
            return super().execute(query.replace("json", "absent"), *values)

    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 36, 0))
    monkeypatch.setattr(sqlite3, "connect", partial(sqlite3.connect, factory=WithoutJson))
    assert "JSON functions of 3.38" in run("cards")[2]


def test_export_to_anki_without_serialize(run, tmp_path, monkeypatch):
    class WithoutSerialize(sqlite3.Connection):
        serialize = None

    monkeypatch.setattr(sqlite3, "connect", partial(sqlite3.connect, factory=WithoutSerialize))
    assert run("export", tmp_path / "all.apkg")[0] == 0
    with zipfile.ZipFile(tmp_path / "all.apkg") as package:
        assert package.read("collection.anki2").startswith(b"SQLite format 3")
