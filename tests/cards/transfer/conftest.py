import json

import pytest


@pytest.fixture
def take(run, tmp_path):
    """Imports text, bytes or a dict of fronts and backs, and gives the JSON."""

    def take(content, *options, name="chapter.tsv"):
        if isinstance(content, dict):
            content = "".join(f"{front}\t{back}\n" for front, back in content.items())
        if content is not None:
            (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        code, out, error = run("import", tmp_path / name, "--json", *options)
        assert (code, error) == (0, "")
        return json.loads(out)

    return take


@pytest.fixture
def cards(run):
    return lambda deck="chapter": {
        c["front"]: c for c in json.loads(run("cards", "--deck", deck, "--json")[1])
    }
