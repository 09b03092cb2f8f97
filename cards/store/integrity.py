"""Tells a sound progress file from a damaged one, by reading all of it."""

import json
import sqlite3
from contextlib import closing
from pathlib import Path

from cards.store.database import SCHEMA, check_version, is_damage

JSON_COLUMNS = {
    "log": ["detail"],
    "documents": ["content"],
    "cards": ["note", "shown"],
    "files": ["decks"],
}


def check(path: Path) -> None:
    """Raises an error that `is_damage` knows."""
    if not is_sound(path):
        error = sqlite3.DatabaseError("database disk image is malformed")
        error.sqlite_errorcode = sqlite3.SQLITE_CORRUPT
        raise error


def is_sound(path: Path) -> bool:
    """Raises for what is not damage, such as a lock or a newer format."""
    try:
        with closing(sqlite3.connect(path)) as database:
            if check_version(database, path):  # version 0 has no tables yet
                _read_every_value(database)
            return bool(database.execute("PRAGMA integrity_check(1)").fetchone() == ("ok",))
    except (ValueError, TypeError):  # garbled JSON, or an error that quotes garbled text
        return False
    except sqlite3.DatabaseError as error:
        # Python gives garbled text no code, and SQLite gives a lost column the general one.
        code = getattr(error, "sqlite_errorcode", sqlite3.SQLITE_ERROR)
        if code == sqlite3.SQLITE_ERROR or is_damage(error):
            return False
        raise


def _read_every_value(database: sqlite3.Connection) -> None:
    """SQLite's own check sees the pages, but not what is written in them."""
    with closing(sqlite3.connect(":memory:")) as model:
        model.executescript(SCHEMA)
        query = """SELECT stored.name, group_concat(field.name)
                   FROM sqlite_master AS stored, pragma_table_info(stored.name) AS field
                   WHERE stored.type = 'table' GROUP BY stored.name"""
        tables = model.execute(query).fetchall()
    for table, columns in tables:
        for _ in database.execute(f"SELECT {columns} FROM {table}"):
            pass
        for column in JSON_COLUMNS.get(table, []):
            for (text,) in database.execute(f"SELECT {column} FROM {table} WHERE {column} NOTNULL"):
                json.loads(text)
