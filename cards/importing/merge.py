"""Works out what a reading would add to the collection, and what it would update."""

import json
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from cards.collection import Collection
from cards.editing import own_file
from cards.files import printable
from cards.importing.found import RESET, Found, Reading, Skipped
from cards.importing.matching import Earlier, Marks, digest, marks_of, match
from cards.model import Note, cards_of
from cards.queues import Scope
from cards.search import Query, find
from cards.shelf import BUNDLED_PREFIX


class Import:
    def __init__(
        self, collection: Collection, reading: Reading, path: Path, deck: str | None = None
    ) -> None:
        self.collection, self.index = collection, collection.index
        self.source = printable(str(path.resolve()))
        self.skipped = list(reading.skipped)
        found = (
            [each._replace(note=each.note._replace(deck="")) for each in reading.found]
            if deck
            else reading.found
        )
        own_decks = {each.note.deck for each in found}
        self.deck = (
            " ".join(printable(deck or "").split())
            or (len(own_decks) == 1 and min(own_decks))
            or printable(path.resolve().stem)
            or "Imported"  # the locale could decode none of the file's name
        )
        self.file = self._target(found, chosen=bool(deck))
        self.deck = self.index.files().get(self.file, self.deck)
        self.added: list[Found] = []
        self.updated: list[tuple[Note, Found]] = []
        self.unchanged: list[Found] = []
        self.ledger: dict[str, Marks] = {}
        self._sort(self._with_free_ids(self._without_repeats(found)))

    @property
    def cards(self) -> int:
        return sum(len(cards_of(each.note, "")) if each.note.cloze else 1 for each in self.added)

    @property
    def reviews_on_offer(self) -> int:
        histories = [history for each in self.added for history in (each.histories or {}).values()]
        return sum(rating != RESET for history in histories for _, rating in history.reviews)

    def leave_out(self, found: Sequence[Found]) -> None:
        """Remember cards that the learner dropped, so that importing again does not add them."""
        for each in found:
            marks = marks_of(each.note)
            self.ledger.setdefault(each.note.id or f"dropped-{marks.whole}", marks)

    def _target(self, found: Sequence[Found], *, chosen: bool) -> str:
        """The file that already holds most of these cards, or else the deck's own."""
        holders = Counter(
            self.index.holders([each.note.id for each in found if each.note.id]).values()
        )
        for file, count in holders.most_common(1):
            was_imported = self._recorded([each.note.id for each in found[:1000]])
            if (
                not (chosen or file.startswith(BUNDLED_PREFIX))
                and 2 * count >= len(found)
                and was_imported
            ):
                return file
        return own_file(self.collection, self.deck)

    def _without_repeats(self, found: Sequence[Found]) -> list[Found]:
        places: dict[object, Found] = {}
        for each in found:
            note = each.note
            first = places.setdefault(note.id or (note.front, note.cloze, note.back), each)
            if first is not each:
                self.skipped.append(
                    Skipped(each.place, f"it repeats {first.place}", note.front or note.cloze)
                )
        return list(places.values())

    def _with_free_ids(self, found: list[Found]) -> list[Found]:
        """A card whose id belongs to another deck's card is a different card."""
        database, decks = self.collection.database, {each.note.deck or self.deck for each in found}
        decks |= self.index.decks_in(self.file)
        decks &= set(self.index.decks())
        cards = (
            find(database, Query(scope=Scope(min(decks) if len(decks) == 1 else None)))
            if decks
            else ()
        )
        self.present = {card.note.id: card.note for card, _ in cards if card.deck in decks}
        taken = (
            self.index.holders([each.note.id for each in found if each.note.id]).keys()
            - self.present.keys()
        )
        return [
            each._replace(note=each.note._replace(id=f"{each.note.id}-{digest(self.deck)[:6]}"))
            if each.note.id in taken
            else each
            for each in found
        ]

    def _recorded(self, ids: Sequence[str]) -> dict[str, tuple[str, Marks]]:
        query = (
            "SELECT * FROM imported WHERE id IN (SELECT value FROM json_each(?)) OR (source, "
            "deck) = (?, ?)"
        )
        rows = self.collection.database.execute(query, [json.dumps(ids), self.source, self.deck])
        return {name: (source, Marks(*marks)) for name, source, _, *marks in rows}

    def _earlier(self, marks: Sequence[Marks]) -> tuple[list[Earlier], set[str]]:
        """The cards that these might be, and the ids of those that came from an import."""
        recorded = self._recorded(list(self.present))
        if not recorded.keys() & self.present.keys():
            recorded = {}  # The whole deck was removed, so this is a fresh start.
        sides = {each[:2] for each in marks}
        sizes = Counter(source for source, _ in recorded.values())
        shared = Counter(source for source, old in recorded.values() if old[:2] in sides)
        # A file under a new name is known by holding at least half of what the old one did.
        same = {
            source
            for source in sizes
            if source == self.source or 2 * shared[source] >= sizes[source]
        }
        earlier = [
            Earlier(name, marks_of(note), note, False)
            for name, note in self.present.items()
            if name not in recorded
        ]
        earlier += [
            Earlier(name, old, self.present.get(name), source in same)
            for name, (source, old) in recorded.items()
        ]
        order = {name: place for place, name in enumerate(self.present)}
        return sorted(earlier, key=lambda each: order.get(each.id, len(order))), set(recorded)

    def _sort(self, found: list[Found]) -> None:
        marks = [marks_of(each.note) for each in found]
        earlier, imported = self._earlier(marks)
        matched = match([each.note for each in found], marks, earlier)
        used = {each.id for each in earlier}
        files = self.index.holders([old.id for old in matched.values()])
        for place, (each, new) in enumerate(zip(found, marks, strict=True)):
            old = matched.get(place)
            name = old.id if old else each.note.id or self._new_id(new, used)
            each = Found(
                each.note._replace(
                    id=name, deck=(each.note.deck if each.note.deck != self.deck else "")
                ),
                *each[1:],
            )
            if old is None:
                self.added.append(each)
            elif old.note is None:
                self.skipped.append(
                    Skipped(
                        each.place,
                        "you deleted or dropped this card before",
                        each.note.front or each.note.cloze,
                    )
                )
                continue
            elif new.whole in (old.marks.whole, (current := marks_of(old.note)).whole) or (
                name not in imported and new[:2] == current[:2]
            ):
                self.unchanged.append(each)
            elif (
                name in imported
                and current == old.marks
                and files.get(name, self.file) == self.file
            ):
                self.updated.append((old.note, each))
            else:
                self.skipped.append(
                    Skipped(
                        each.place,
                        f"it differs from your own version of {name}, which was kept",
                        each.note.front or each.note.cloze,
                    )
                )
                continue
            if old is None or name in imported:
                self.ledger[name] = new

    def _new_id(self, marks: Marks, used: set[str]) -> str:
        """A card gets its old id, and so its progress, even after its deck was removed."""
        name = digest(f"{self.deck}/{marks.front}/{marks.back}")
        while f"card-{name}" in used:
            name = digest(name)
        return f"card-{name}"
