"""Adding, changing and deleting notes, with undo."""

import re
import uuid
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from cards.collection import Collection
from cards.decks.edit_in_place import all_spliced, spliced
from cards.decks.folder import BUNDLED_PREFIX, DELETED, Shelf
from cards.decks.note import Card, Note, cards_of
from cards.decks.read import checked_note, read_deck
from cards.decks.write import deck_text
from cards.fileio.errors import CardsError
from cards.fileio.text import decode, read_bytes, write_whole
from cards.store.database import transaction


class Change(NamedTuple):
    """Enough to take an edit back: the notes, and the file as it was and became."""

    file: str
    deck: str
    old: Note | None
    new: Note | None
    start: int
    removed: str
    inserted: str


class Editor:
    def __init__(self, collection: Collection) -> None:
        self.collection = collection
        self.index, self.shelf = collection.index, collection.index.shelf

    def add(self, deck: str, note: Note) -> Change:
        """To the learner's deck of that name, which is made if need be."""
        self.collection.refresh()
        note = note._replace(id=note.id or f"card-{uuid.uuid4().hex[:8]}")
        return self._change(own_file(self.collection, deck), deck, None, checked_note(note))

    def replace(self, card: Card, note: Note | None) -> Change:
        """`card` is as the learner last saw it. No note means deleting it."""
        self.collection.refresh()
        current = self.index.card(card.id)
        if current is None or current.note != card.note:
            raise CardsError(
                "this card was changed outside meanwhile, so nothing was saved; open it again"
            )
        file = self.index.holders([card.id])[card.id]
        return self._change(file, current.deck, card.note, note and checked_note(note))

    def undo(self, change: Change) -> None:
        self.collection.refresh()
        path = self.shelf.path_to_edit(change.file)
        text, newline = text_of(path)
        end = change.start + len(change.inserted)
        if text[change.start : end] != change.inserted:
            raise CardsError(f"{path.name} has changed since, so that cannot be undone")
        restored = text[: change.start] + change.removed + text[end:]
        self._save(change._replace(old=change.new, new=change.old), restored, newline)

    def _change(self, file: str, deck: str, old: Note | None, new: Note | None) -> Change:
        path = self.shelf.path_to_edit(file)
        text, newline = text_of(path)
        if file.startswith(BUNDLED_PREFIX):
            assert old is not None
            edited = _with_bundled_edit(text, old, new)
        else:
            edited = spliced(text, old, new) if text else deck_text(deck, [new] if new else [])
        change = Change(file, deck, old, new, *_difference(text, edited))
        self._save(change, edited, newline, stamp=self.index.stamp(file))
        return change

    def _save(self, change: Change, text: str, newline: str, stamp: str | None = None) -> None:
        """Given a `stamp`, only if the file still bears it."""
        file = change.file
        with transaction(self.collection.database):
            if stamp not in (None, self.shelf.stamp(file)):
                raise CardsError(
                    "the deck was changed outside just now, so nothing was saved; try again"
                )
            write_whole(self.shelf.path_to_edit(file), text.replace("\n", newline))
            # Faults name lines, which have moved; and a new file is not in the index yet.
            if file in self.index.files() and not self.index.faults():
                old = cards_of(change.old, change.deck) if change.old else []
                new = cards_of(change.new, change.deck) if change.new else []
                self.index.swap(file, old, new)
        self.collection.refresh()


def changed_text(
    shelf: Shelf, file: str, changes: Sequence[tuple[Note | None, Note]]
) -> tuple[Path, str]:
    """The file that takes these changes to a deck, and its text with them made."""
    text, newline = text_of(path := shelf.path_to_edit(file))
    if file.startswith(BUNDLED_PREFIX):
        for old, new in changes:
            text = _with_bundled_edit(text, old or new, new)
    else:
        text = all_spliced(text, changes, lambda share: None)
    return path, text.replace("\n", newline)


def _with_bundled_edit(edits: str, old: Note, new: Note | None) -> str:
    earlier = old if old.id in read_deck(edits, "").lines else None
    return spliced(edits, earlier, new or old._replace(tags=(*old.tags, DELETED)))


def own_file(collection: Collection, deck: str) -> str:
    """The learner's file for a deck. A new one's name is made safe, whatever the deck is called."""
    for name, held in collection.index.files().items():
        if held == deck and not name.startswith(BUNDLED_PREFIX):
            return name
    stem = re.sub(r"\W+", "-", deck.casefold())[:50].strip("-") or "deck"
    if re.fullmatch(r"con|prn|aux|nul|(com|lpt)\d", stem):  # Windows keeps these for devices
        stem += "-deck"
    names = (f"{stem}{f'-{n}' * (n > 1)}.yaml" for n in range(1, 10**6))
    return next(name for name in names if not (collection.index.shelf.folder / name).exists())


def text_of(path: Path) -> tuple[str, str]:
    """Its text, and the line ending that it uses."""
    data = read_bytes(path) if path.exists() else b""
    return decode(data).text, "\r\n" if b"\r" in data[:10_000] else "\n"


def _difference(before: str, after: str) -> tuple[int, str, str]:
    """Where two texts part, and what each holds from there to where they meet again.

    The line on each side is included, so that undo notices a file that has shifted.
    """
    old, new = before.splitlines(keepends=True), after.splitlines(keepends=True)
    shared = min(len(old), len(new))
    head = next((n for n, (a, b) in enumerate(zip(old, new, strict=False)) if a != b), shared)
    tail = next((n for n in range(shared - head) if old[-1 - n] != new[-1 - n]), shared - head)
    head, tail = max(0, head - 1), max(0, tail - 1)
    removed, inserted = ("".join(lines[head : len(lines) - tail]) for lines in (old, new))
    return sum(map(len, old[:head])), removed, inserted
