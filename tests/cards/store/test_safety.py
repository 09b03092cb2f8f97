import json
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from cards.collection import Collection
from cards.editor import Editor
from cards.exam_plan.current import current_plan
from cards.memory import Rating
from cards.store.backups import Backups
from cards.store.database import FORMAT_VERSION
from cards.store.review_log import Action
from quiz.cli.open_collection import backed_up, open_collection
from quiz.exercises.catalogue import DRILLS
from quiz.study.mock_exam.records import past_papers
from quiz.study.session import Session


def answers(run):
    return sum(card["reviews"] for card in json.loads(run("cards", "--json")[1]))


@pytest.fixture
def studied(home, clock):
    """Two answers and a deck are in the backup; one more answer came after it."""
    with closing(Collection(home, DRILLS, clock)) as collection:
        (home / "decks/mine.yaml").write_text("- {id: a, front: q, back: old}")
        with backed_up(collection):
            for item in ("dt-f1", "dt-auc"):
                collection.progress.record(item, Action.REVIEW, Rating.Good)
        collection.progress.record("dt-roc", Action.REVIEW, Rating.Good)
    (home / "decks/mine.yaml").write_text("- {id: a, front: q, back: new}")
    return home / "progress.sqlite"


# These leave every page in order, so SQLite's own check passes them or cannot describe them.
GARBLED = {
    "text": lambda data: data.replace(b'["dt-f1"', b'["dt-f\xff"'),
    "json": lambda data: data.replace(b'["dt-f1"', b'{"dt-f1"'),
    "schema": lambda data: data.replace(b"CREATE TABLE words", b"CREATE TABL\xff words"),
    "column": lambda data: data.replace(b"stamp TEXT", b"stomp TEXT"),
}
DAMAGE = GARBLED | {
    "header": lambda data: b"?" * 99 + data[99:],
    "pages": lambda data: data[:4096] + b"?" * (len(data) - 4096),
    "cut short": lambda data: data[:9000],
    "emptied": lambda data: b"",
}


@pytest.mark.parametrize("damage", GARBLED)
def test_a_garbled_file_is_never_backed_up(studied, home, clock, damage):
    studied.write_bytes(GARBLED[damage](studied.read_bytes()))
    with pytest.raises(sqlite3.DatabaseError, match="malformed"):
        Backups(home).make(clock())
    assert len(Backups(home).listed()) == 1


def test_a_bug_is_not_taken_for_damage(studied, home):
    with pytest.raises(ZeroDivisionError), open_collection():
        raise ZeroDivisionError
    assert studied.exists() and not list(home.glob("damaged*"))


@pytest.mark.parametrize("damage", DAMAGE)
def test_a_damaged_file_is_set_aside_and_the_backup_offered(studied, run, home, damage):
    run("cards")  # With the index up to date, opening the file has nothing to write.
    broken = DAMAGE[damage](studied.read_bytes())
    studied.write_bytes(broken)
    for _ in range(2):
        code, _, error = run("cards")
        assert (code, "`treetutor restore` goes back to backup 1" in error) == (1, True)
    assert (home / "damaged-1.sqlite").read_bytes() == broken
    assert run("restore")[0] == 0
    assert answers(run) == 2
    assert "new" in (home / "decks/mine.yaml").read_text()


def test_a_file_found_damaged_in_a_search_is_closed_before_it_is_set_aside(studied, run, home):
    """Windows cannot move a file that is open, and only an open one still has a journal."""
    studied.write_bytes(GARBLED["json"](studied.read_bytes()))
    assert run("cards")[0] == 1
    assert [path.name for path in home.glob("damaged*")] == ["damaged-1.sqlite"]


def test_a_damaged_backup_is_passed_over(studied, run, home, clock):
    backups = Backups(home)
    backups.make(clock())
    backups.listed()[0].path.write_bytes(b"PK")
    studied.unlink()
    assert [each["answers"] for each in json.loads(run("restore", "--list", "--json")[1])] == [
        None,
        2,
    ]
    assert "backup 1" in run("restore")[1]


def test_backups_rotate(collection, home, clock):
    backups = Backups(home)
    for days in [20] * 10 + [1] * 12 + [0] * 6:
        clock.pass_(days=days)
        backups.make(clock())
    days = [backup.day for backup in backups.listed()]
    assert (days.count(days[0]), len({day[:7] for day in days})) == (5, 6)
    assert len(days) <= 5 + 10 + 6


def test_two_copies_at_once(collection, home, clock):
    one, two = Session(collection), Session(Collection(home, DRILLS, clock))
    shared = one.current
    for session in (one, two, one, one):
        session.grade(Rating.Easy)
    two.grade(Rating.Easy)
    assert two.current == one.current  # It skips what the other has done.
    two.undo(), two.undo()
    assert collection.progress.memory(shared).reviews == 1


def test_a_full_disk_loses_nothing_and_keeps_the_card(collection):
    session, database = Session(collection), collection.database
    session.grade(Rating.Good)
    (pages,) = database.execute("PRAGMA page_count").fetchone()
    database.execute(f"PRAGMA max_page_count = {pages}")
    current = session.current
    with pytest.raises(sqlite3.OperationalError, match="full"):
        session.record(Action.REVIEW, Rating.Good, {"padding": "x" * 100_000})
    database.execute(f"PRAGMA max_page_count = {10 * pages}")
    assert (session.current, collection.progress.memory(current).reviews) == (current, 0)
    session.grade(Rating.Good)
    assert database.execute("SELECT count(*) FROM log").fetchone() == (2,)


def test_a_failed_write_leaves_the_deck_whole(collection, write_deck, home, monkeypatch):
    def full(_):
        raise OSError(28, "No space left on device")

    write_deck("- {id: a, front: q, back: old}")
    card = collection.index.card("a")
    monkeypatch.setattr("os.fsync", full)
    with pytest.raises(OSError, match="space"):
        Editor(collection).replace(card, card.note._replace(back="new"))
    assert [path.read_text() for path in (home / "decks").iterdir()] == [
        "- {id: a, front: q, back: old}"
    ]
    assert collection.index.card("a") == card


def test_a_home_that_cannot_be_made_gets_one_line(run, home):
    home.write_text("a file, not a folder")
    code, _, error = run("cards")
    assert (code, error.count("\n"), "home" in error) == (1, 1, True)


@pytest.mark.parametrize("version", range(1, FORMAT_VERSION + 1))
def test_every_format_version_opens_whole(version, home, clock):
    home.mkdir()
    with closing(sqlite3.connect(home / "progress.sqlite")) as database:
        database.executescript(
            (Path(__file__).parent / f"fixtures/format-{version}.sql").read_text("utf-8")
        )
    collection = Collection(home, DRILLS, clock)
    progress = collection.progress
    assert (progress.memory("dt-f1").reviews, progress.memory("dt-f1").lapses) == (3, 1)
    assert progress.memory("dt-auc").suspended
    assert progress.details(["problem:gain"])[0]["mistakes"] == ["unweighted-mean"]
    assert current_plan(collection).exam == collection.now().day + 14
    assert past_papers(collection)[0].score == "3/4"
    assert not Backups(home).is_damaged()
