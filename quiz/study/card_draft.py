"""A card as it is being typed. Until it is saved or discarded, it is kept in a file of drafts."""

import json
from collections.abc import Sequence
from pathlib import Path

from cards.decks.cloze import OPENING
from cards.decks.note import Card, Note
from cards.fileio.text import write_whole

DRAFTS_FILE = "drafts.json"
OWN_DECK = "My cards"
NEW = ""  # in place of an id

Fields = dict[str, str]


def drafts_in(home: Path) -> dict[str, Fields]:
    try:
        return dict(json.loads((home / DRAFTS_FILE).read_bytes()))
    except (FileNotFoundError, ValueError, TypeError):
        return {}


class Draft:
    def __init__(self, home: Path, card: Card | None, deck: str | None = None) -> None:
        self.home, self.note = home, card.note if card else Note(NEW)
        self.original = {
            "Front": self.note.asked,
            "Back": self.note.back,
            "Caution": self.note.caution,
            "Topic": self.note.topic,
            "Tags": ", ".join(self.note.tags),
            "Source": ", ".join(self.note.source),
        } | ({} if card else {"Deck": deck or OWN_DECK})
        kept = drafts_in(home).get(self.note.id, {})
        self.fields = {name: str(kept.get(name, text)) for name, text in self.original.items()}

    @property
    def is_changed(self) -> bool:
        return self.fields != self.original

    @property
    def deck(self) -> str:
        return " ".join(self.fields["Deck"].split()) or OWN_DECK

    def keep(self, fields: Fields) -> None:
        """Only what has changed is kept, so an edit made elsewhere to another field stands."""
        self.fields, drafts = fields, drafts_in(self.home)
        changed = {name: text for name, text in fields.items() if text != self.original[name]}
        if changed != drafts.pop(self.note.id, {}):
            drafts |= {self.note.id: changed} if changed else {}
            write_whole(self.home / DRAFTS_FILE, json.dumps(drafts))

    def discard(self) -> None:
        self.keep(dict(self.original))

    def as_note(self) -> Note:
        fields = self.fields

        def listed(name: str, old: Sequence[str]) -> Sequence[str]:
            return old if fields[name] == self.original[name] else tuple(fields[name].split(","))

        is_cloze = OPENING.search(fields["Front"])
        return self.note._replace(
            front="" if is_cloze else fields["Front"],
            cloze=fields["Front"] if is_cloze else "",
            back=fields["Back"],
            caution=fields["Caution"],
            topic=" ".join(fields["Topic"].split()),
            tags=listed("Tags", self.note.tags),
            source=listed("Source", self.note.source),
        )
