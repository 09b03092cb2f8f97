"""Remembers each version of a card that was exported.

When the file comes back, this tells an edit made in it from one made in the deck meanwhile. The
versions are rows of the `imported` table, under keys that no note's id can equal.
"""

import sqlite3
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path

from cards.collection import Collection
from cards.decks.note import Note
from cards.fileio.text import printable
from cards.store import import_record
from cards.store.database import transaction
from cards.store.import_record import Marks, marks_of


def version_key(name: str, marks: Marks) -> str:
    return f"{name}#{marks.whole}"


def remember_export(collection: Collection, path: Path, notes: Sequence[Note]) -> None:
    source = printable(str(path.resolve()))
    versions = ((note.id, marks_of(note)) for note in notes)
    rows = ((version_key(name, marks), source, "", *marks) for name, marks in versions)
    with transaction(collection.database):
        import_record.add(collection.database, rows)
    import_record.keep_spare(collection.home)


class Exports:
    """The exported versions, if the file being imported is one of those exports."""

    def __init__(self, database: sqlite3.Connection, source: str, notes: Sequence[Note]) -> None:
        rows = database.execute("SELECT * FROM imported WHERE instr(id, '#')").fetchall()
        self._versions = {key for key, *_ in rows}
        self._taken_in = {key for key, origin, deck, *_ in rows if deck and origin == source}
        self._ids = {key.partition("#")[0] for key in self._versions}
        self._asking: dict[str, set[str]] = defaultdict(set)
        for key, _, _, front, *_ in rows:
            self._asking[front].add(key.partition("#")[0])
        # Under a new name, an export is known by half of its ids still having their questions.
        named = [note for note in notes if note.id] if rows else []
        known = sum(map(self.asked, named))
        # A file with ids of its own, such as an Anki deck, looks like an export of its cards.
        query = "SELECT count(*) FROM imported WHERE source = ? AND NOT instr(id, '#')"
        is_original = 2 * database.execute(query, [source]).fetchone()[0] > len(notes) > 0
        was_written = any(row[1] == source for row in rows)
        self.made_it = was_written or (2 * known >= len(named) > 0 and not is_original)

    def asked(self, note: Note) -> bool:
        """Whether this id was exported with this question."""
        return note.id in self._asking.get(marks_of(note).front, ())

    def id_of(self, note: Note) -> str:
        """For a row whose id was deleted, by its question."""
        names = self._asking.get(marks_of(note).front, set()) if self.made_it else set()
        return min(names) if len(names) == 1 else ""

    def gave(self, name: str, marks: Marks) -> bool:
        """Whether this version of the card came from an earlier import of the same file."""
        return version_key(name, marks) in self._taken_in

    def holds(self, name: str) -> bool:
        return self.made_it and name in self._ids

    def had(self, name: str, marks: Marks) -> bool:
        return version_key(name, marks) in self._versions
