"""Reads a YAML deck. A faulty card is reported with its line, and the others still load."""

from dataclasses import dataclass, field
from typing import Any

from cards.errors import CardsError, LineError
from cards.files import MAX_BYTES, printable
from cards.model import Card, Note, Question, cards_of, written_fields
from cards.outline import Mapping, read_outline

MAX_CARD_LENGTH = 100_000
MAX_OPTIONS = 8
LISTS = ("source", "tags")


@dataclass
class Deck:
    name: str
    cards: list[Card] = field(default_factory=list)
    lines: dict[str, int] = field(default_factory=dict)  # where each note starts, by id
    faults: list[LineError] = field(default_factory=list)


def read_deck(text: str, name: str) -> Deck:
    """The deck in `text`, called `name` unless it names itself."""
    deck = Deck(name)
    try:
        _fill(deck, read_outline(printable(text)))
    except LineError as fault:
        return Deck(name, faults=[fault])
    return deck


def _fill(deck: Deck, outline: Any) -> None:
    entries = outline
    if isinstance(outline, Mapping):
        fields = outline.fields()
        deck.name = _text(fields.get("name", ""), "name", outline.line) or deck.name
        entries = fields.get("cards")
    if not isinstance(entries, list) and entries != "":
        raise LineError(1, "a deck holds a list of cards under 'cards:'")
    line, length = 1, 0
    for entry in entries:
        try:
            if not isinstance(entry, Mapping):
                raise CardsError("the next entry is not a card: give it an id, a front and a back")
            line = entry.line
            note = read_note(entry)
            if note.id in deck.lines:
                raise CardsError(f"the id '{note.id}' is repeated from line {deck.lines[note.id]}")
            cards = cards_of(note, deck.name)
        except CardsError as error:
            deck.faults.append(
                error if isinstance(error, LineError) else LineError(line, str(error))
            )
            continue
        deck.lines[note.id] = line
        deck.cards += cards
        # Aliases and clozes can make a small file expand without bound.
        length += len(cards) * (len(cards[0].front) + len(cards[0].back))
        if length > 2 * MAX_BYTES:
            raise LineError(line, f"the cards expand to over {2 * MAX_BYTES // 10**6} MB of text")


def read_note(entry: Mapping) -> Note:
    fields = entry.fields()
    for key, value in fields.items():
        if key not in Note._fields:
            raise CardsError(f"unknown key '{key}'; a card may have {', '.join(Note._fields)}")
        if key == "quiz":
            fields[key] = _question(value, entry.line)
        elif key in LISTS:
            words = value if isinstance(value, list) else _text(value, key, entry.line).split(",")
            fields[key] = tuple(
                text for word in words if (text := _text(word, key, entry.line).strip())
            )
        else:
            fields[key] = _text(value, key, entry.line)
    if not fields.get("id"):
        raise CardsError("the card has no id; give it one, so that edits keep its progress")
    if "#" in fields["id"] or fields["id"].startswith("problem:"):
        raise CardsError(f"the id '{fields['id']}' may not hold # or start with 'problem:'")
    return Note(**fields)


def checked_note(note: Note) -> Note:
    """A note from elsewhere, as it would be read back from a deck."""
    entries = [part for pair in written_fields(note._replace(quiz=None)).items() for part in pair]
    try:
        checked = read_note(Mapping(1, entries))._replace(quiz=note.quiz)
    except LineError as error:
        raise CardsError(error.reason) from None
    cards_of(checked, "")
    return checked


def _question(value: Any, line: int) -> Question:
    fields = value.fields() if isinstance(value, Mapping) else {}
    wrong = fields.get("wrong")
    if fields.keys() != set(Question._fields) or not isinstance(wrong, Mapping | list):
        raise CardsError("a quiz needs a question, the right option, and the wrong ones")
    texts = [
        _text(text, "wrong", line) for text in (wrong if isinstance(wrong, list) else wrong.entries)
    ]
    reasons = (
        dict.fromkeys(texts, "")
        if isinstance(wrong, list)
        else dict(zip(texts[::2], texts[1::2], strict=True))
    )
    right = _text(fields["right"], "right", line)
    if not 0 < len(reasons) < MAX_OPTIONS or right in reasons:
        raise CardsError(f"a quiz needs 2 to {MAX_OPTIONS} different options")
    return Question(_text(fields["question"], "question", line), right, reasons)


def _text(value: Any, key: str, line: int) -> str:
    if not isinstance(value, str):
        raise LineError(line, f"'{key}' must be text: put quotes round it")
    if len(value) > MAX_CARD_LENGTH:
        raise LineError(line, f"'{key}' is longer than {MAX_CARD_LENGTH:,} characters")
    return printable(value).strip("\n").rstrip()
