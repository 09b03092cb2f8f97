"""The SQLite file. `log`, `documents` and `imported` are the truth; the rest is derived."""

import json
import sqlite3
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

from cards.fileio.errors import CardsError

FORMAT_VERSION = 1
OLDEST_SQLITE = (3, 35)  # for RETURNING, and ON CONFLICT without a column
PROGRESS_FILE = "progress.sqlite"

_TESTED = "({0}.action = 'review' AND coalesce({0}.waited, 0) > 0)"
_PASSED = f"({_TESTED} AND {{0}}.rating > 1)"

SCHEMA = f"""
BEGIN IMMEDIATE;
CREATE TABLE IF NOT EXISTS log (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    item TEXT NOT NULL,
    at INTEGER NOT NULL,
    day INTEGER NOT NULL,
    action TEXT NOT NULL,
    rating INTEGER NOT NULL,
    waited INTEGER,
    detail TEXT
);
CREATE INDEX IF NOT EXISTS log_by_item ON log (item);
CREATE TABLE IF NOT EXISTS documents (name TEXT PRIMARY KEY, content TEXT NOT NULL);
CREATE TABLE IF NOT EXISTS imported (
    id TEXT PRIMARY KEY, source TEXT, deck TEXT, front TEXT, back TEXT, whole TEXT
) WITHOUT ROWID;

CREATE TABLE IF NOT EXISTS items (
    id TEXT PRIMARY KEY,
    file TEXT,
    deck TEXT,
    topic TEXT,
    position INTEGER,
    needs TEXT,
    number INTEGER,
    stage INTEGER NOT NULL DEFAULT 0,
    step INTEGER,
    stability REAL,
    difficulty REAL,
    first_day INTEGER NOT NULL DEFAULT 0,
    last_day INTEGER NOT NULL DEFAULT 0,
    due_day INTEGER NOT NULL DEFAULT 0,
    turn INTEGER NOT NULL DEFAULT 0,
    reviews INTEGER NOT NULL DEFAULT 0,
    lapses INTEGER NOT NULL DEFAULT 0,
    suspended INTEGER NOT NULL DEFAULT 0,
    buried_until INTEGER NOT NULL DEFAULT 0
) WITHOUT ROWID;
CREATE INDEX IF NOT EXISTS queue
    ON items (stage, due_day, turn, position, file, needs, buried_until, deck, topic, number,
              suspended)
    WHERE file IS NOT NULL AND NOT suspended;
CREATE INDEX IF NOT EXISTS topics
    ON items (deck, topic, stage, position, needs, stability, last_day, buried_until, file,
              suspended)
    WHERE file IS NOT NULL AND NOT suspended;
CREATE INDEX IF NOT EXISTS begun ON items (first_day) WHERE first_day > 0;
CREATE INDEX IF NOT EXISTS drills ON items (needs) WHERE needs IS NOT NULL;

CREATE TABLE IF NOT EXISTS days (day INTEGER PRIMARY KEY, answers, tested, passed);
CREATE TRIGGER IF NOT EXISTS tally AFTER INSERT ON log WHEN new.rating > 0 BEGIN
    INSERT INTO days VALUES (new.day, 1, {_TESTED.format("new")}, {_PASSED.format("new")})
    ON CONFLICT DO UPDATE SET
        answers = answers + 1, tested = tested + excluded.tested, passed = passed + excluded.passed;
END;
CREATE TRIGGER IF NOT EXISTS untally AFTER DELETE ON log WHEN old.rating > 0 BEGIN
    UPDATE days SET answers = answers - 1, tested = tested - {_TESTED.format("old")},
        passed = passed - {_PASSED.format("old")} WHERE day = old.day;
END;

CREATE TABLE IF NOT EXISTS cards (
    number INTEGER PRIMARY KEY, id TEXT UNIQUE, file TEXT, note TEXT, shown TEXT
);
CREATE TABLE IF NOT EXISTS words (page INTEGER PRIMARY KEY, words TEXT, rows BLOB);
CREATE TABLE IF NOT EXISTS files (
    name TEXT PRIMARY KEY, stamp TEXT, deck TEXT, faults TEXT, decks TEXT
);
PRAGMA user_version = {FORMAT_VERSION};
COMMIT;
"""


def recount_days(database: sqlite3.Connection, day_of: Callable[[int, int], int]) -> None:
    """Make the daily totals afresh. `day_of` is given each entry's number and day."""
    database.create_function("day_of", 2, day_of)
    database.execute("DELETE FROM days")
    database.execute(
        f"""INSERT INTO days SELECT day_of(id, day), count(*),
                sum({_TESTED.format("log")}), sum({_PASSED.format("log")})
            FROM log WHERE rating > 0 GROUP BY 1"""
    )


def require_sqlite() -> None:
    """Asked before any file is touched, because an old SQLite would take ours for a damaged one."""
    advice = "Install a newer Python, such as one from python.org; your progress is unchanged"
    version = sqlite3.sqlite_version_info
    needed, found = (".".join(map(str, each)) for each in (OLDEST_SQLITE, version))
    if version < OLDEST_SQLITE:
        raise CardsError(f"SQLite {needed} or later is needed, but Python has {found}. {advice}")
    if version < (3, 38):  # Until then, the JSON functions were optional.
        with closing(sqlite3.connect(":memory:")) as database:
            try:
                database.execute("SELECT json(1)")
            except sqlite3.OperationalError as error:
                raise CardsError(
                    f"Python's SQLite {found} lacks the JSON functions of 3.38 and later. {advice}"
                ) from error


def connect(path: Path) -> sqlite3.Connection:
    require_sqlite()
    path.parent.mkdir(parents=True, exist_ok=True)
    database = sqlite3.connect(path, isolation_level=None, timeout=10)
    try:
        version = check_version(database, path)
        if version == 0:
            database.execute("PRAGMA journal_mode = WAL")
        # With WAL, a commit survives a killed process; a power cut may cost the last few.
        database.execute("PRAGMA synchronous = NORMAL")
        if version == 0:
            database.executescript(SCHEMA)
    except BaseException:
        database.close()
        raise
    return database


def check_version(database: sqlite3.Connection, path: Path) -> int:
    version = int(database.execute("PRAGMA user_version").fetchone()[0])
    if version > FORMAT_VERSION:
        raise CardsError(
            f"{path} was written by a newer treetutor (format {version}); upgrade to open it"
        )
    return version


def is_damage(error: BaseException) -> bool:
    """As opposed to a full disk or a lock, which pass."""
    code = getattr(error, "sqlite_errorcode", 0) & 0xFF
    return code in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)


@contextmanager
def transaction(database: sqlite3.Connection) -> Iterator[None]:
    """All or nothing. The lock is taken first, so another copy cannot change what is read."""
    if database.in_transaction:
        yield
        return
    database.execute("BEGIN IMMEDIATE")
    with database:
        yield


def load_document(database: sqlite3.Connection, name: str) -> Any:
    row = database.execute("SELECT content FROM documents WHERE name = ?", [name]).fetchone()
    return json.loads(row[0]) if row else None


def save_document(database: sqlite3.Connection, name: str, content: object) -> None:
    database.execute("REPLACE INTO documents VALUES (?, ?)", [name, json.dumps(content)])
