"""The index of the decks, so that starting up parses only the files that changed."""

import json
import sqlite3
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from cards.database import transaction
from cards.errors import CardsError, LineError
from cards.files import decode, printable, read_bytes
from cards.model import Card, Drill, Note, Question, cards_of
from cards.progress import Progress

if TYPE_CHECKING:
    from cards.deck import Deck

BUNDLED = Path(__file__).with_name("decks")
BUNDLED_PREFIX = "bundled:"
DRILLS = ":drills"
QUIZ_MARK = "has:quiz"  # searchable like any word
SIBLING_GAP = 5  # new cards between two clozes of one note, which give each other away


class Index:
    def __init__(self, database: sqlite3.Connection, progress: Progress, folder: Path) -> None:
        self.database = database
        self.progress = progress
        self.folder = folder

    def card(self, card_id: str) -> Card | None:
        row = self.database.execute(
            "SELECT id, deck, note FROM cards JOIN items USING (id) WHERE id = ?", [card_id]
        ).fetchone()
        return card_from_row(*row) if row else None

    def faults(self) -> list[str]:
        rows = self.database.execute("SELECT faults FROM files WHERE faults != '' ORDER BY name")
        return [fault for (faults,) in rows for fault in faults.split("\n")]

    def decks(self) -> list[str]:
        query = "SELECT DISTINCT deck FROM files WHERE deck != '' ORDER BY deck"
        return [deck for (deck,) in self.database.execute(query)]

    def deck_names(self) -> dict[str, str]:
        """Each deck by its own name, and by its file's."""
        rows = self.database.execute("SELECT name, deck FROM files WHERE deck != ''")
        stems = {Path(name.removeprefix(BUNDLED_PREFIX)).stem: deck for name, deck in rows}
        return stems | {deck: deck for deck in self.decks()}

    def topics(self, deck: str | None = None) -> list[str]:
        query = """SELECT DISTINCT topic FROM items
                   WHERE file IS NOT NULL AND topic != '' AND (?1 IS NULL OR deck = ?1)"""
        return sorted(topic for (topic,) in self.database.execute(query, [deck]))

    def paths(self) -> dict[str, Path]:
        """Every deck file by its name in the index, the bundled ones first."""
        paths = {BUNDLED_PREFIX + path.name: path for path in sorted(BUNDLED.glob("*.yaml"))}
        for path in sorted(self.folder.rglob("[!.]*.[yY]*[mM][lL]")):
            if path.is_file():
                paths[printable(path.relative_to(self.folder).as_posix())] = path
        return paths

    def refresh(self, drills: Sequence[Drill]) -> None:
        """Bring the index up to date with the files."""
        paths = self.paths()
        stamps = {name: stamp_of(path) for name, path in paths.items()} | {DRILLS: repr(drills)}
        if stamps == self._stamps():
            return
        with transaction(self.database):
            known = self._stamps()
            # A change elsewhere may have freed an id that a faulty deck repeats.
            faulty = {
                name
                for (name,) in self.database.execute("SELECT name FROM files WHERE faults != ''")
            }
            stale = {name for name in known | stamps if known.get(name) != stamps.get(name)}
            stale |= faulty | {DRILLS}
            for name in stale & known.keys():
                self._forget(name)
            for name, path in paths.items():
                if name in stale:
                    self.add(name, stamps[name], _read(name, path))
            self._enrol(drills, stamps[DRILLS])
            self._recall_history()

    def add(self, name: str, stamp: str, deck: "Deck") -> None:
        """Index a deck's cards. An id that another file holds stays with that file."""
        taken = self._holders([card.id for card in deck.cards])
        faults = deck.faults + [
            LineError(
                deck.lines[card.note.id], f"the id '{card.id}' is repeated from {taken[card.id]}"
            )
            for card in deck.cards
            if card.id in taken
        ]
        cards = [card for card in deck.cards if card.id not in taken]
        self.database.executemany(
            "INSERT INTO cards VALUES (?, ?, ?, ?)",
            ((card.id, name, _searchable(card), json.dumps(card.note)) for card in cards),
        )
        rows, sibling = [], 0
        for place, card in enumerate(cards):
            sibling = sibling + 1 if place and card.note is cards[place - 1].note else 0
            rows.append(
                (card.id, name, deck.name, card.note.topic, place + sibling * SIBLING_GAP, None)
            )
        self._place(rows)
        shown = name.removeprefix(BUNDLED_PREFIX)
        report = "\n".join(" ".join(f"{shown}, {fault}".split()) for fault in faults)
        self.database.execute(
            "INSERT INTO files VALUES (?, ?, ?, ?)",
            [name, stamp, deck.name if cards else "", report],
        )

    def _stamps(self) -> dict[str, str]:
        return dict(self.database.execute("SELECT name, stamp FROM files"))

    def _holders(self, ids: list[str]) -> dict[str, str]:
        query = "SELECT id, file FROM cards WHERE id IN (SELECT value FROM json_each(?))"
        return dict(self.database.execute(query, [json.dumps(ids)]))

    def _forget(self, name: str) -> None:
        """The items keep their memory, ready for the day the file comes back."""
        self.database.execute("UPDATE items SET file = NULL WHERE file = ?", [name])
        self.database.execute("DELETE FROM cards WHERE file = ?", [name])
        self.database.execute("DELETE FROM files WHERE name = ?", [name])

    def _place(self, rows: Sequence[tuple[object, ...]]) -> None:
        self.database.executemany(
            """INSERT INTO items (id, file, deck, topic, position, needs)
               VALUES (?1, ?2, ?3, ?4, ?5, ?6) ON CONFLICT (id)
               DO UPDATE SET (file, deck, topic, position, needs) = (?2, ?3, ?4, ?5, ?6)""",
            rows,
        )

    def _enrol(self, drills: Sequence[Drill], stamp: str) -> None:
        query = "SELECT deck, position FROM items WHERE id = ?"
        rows = []
        for drill in drills:
            deck, place = self.database.execute(query, [drill.needs]).fetchone() or ("", 0)
            rows.append((drill.id, DRILLS, deck, drill.topic, place, drill.needs))
        self._place(rows)
        self.database.execute("INSERT INTO files VALUES (?, ?, '', '')", [DRILLS, stamp])

    def _recall_history(self) -> None:
        """Items that are new to the index may be old to the log."""
        query = """SELECT id FROM items WHERE stage = 0 AND file IS NOT NULL AND NOT suspended
                   AND EXISTS (SELECT 1 FROM log WHERE item = items.id)"""
        for (item,) in self.database.execute(query).fetchall():
            self.progress.replay(item)


def stamp_of(path: Path) -> str:
    status = path.stat()
    return f"{status.st_mtime_ns}/{status.st_ctime_ns}/{status.st_size}"


def card_from_row(card_id: str, deck: str, note: str) -> Card:
    stored = Note(*json.loads(note))
    if stored.quiz:
        stored = stored._replace(quiz=Question(*stored.quiz))
    return next(card for card in cards_of(stored, deck) if card.id == card_id)


def _read(name: str, path: Path) -> "Deck":
    from cards.deck import Deck, read_deck  # Most starts need no YAML parser.

    try:
        data = read_bytes(path)
        text = data.decode() if name.startswith(BUNDLED_PREFIX) else decode(data)
    except (OSError, CardsError) as error:
        return Deck("", faults=[LineError(1, str(error))])
    return read_deck(text, printable(path.stem))


def _searchable(card: Card) -> str:
    note = card.note
    parts = (card.front, card.back, note.caution, card.id, note.topic, *note.source, *note.tags)
    return "\n".join([*parts, QUIZ_MARK] if note.quiz else parts).casefold()
