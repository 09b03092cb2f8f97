"""A note is one entry of a deck. It gives one card, or one for each cloze number."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from cards import cloze
from cards.errors import CardsError


class Question(NamedTuple):
    """Multiple choice. Each wrong option comes with the reason why it is wrong."""

    question: str
    right: str
    wrong: Mapping[str, str]


class Note(NamedTuple):
    id: str
    front: str = ""
    back: str = ""
    cloze: str = ""
    caution: str = ""
    topic: str = ""
    source: Sequence[str] = ()
    tags: Sequence[str] = ()
    formula: str = ""  # the answer in a form that a typed one can be checked against
    quiz: Question | None = None


class Card(NamedTuple):
    """Both sides as they are displayed. On a cloze card, the spans mark what is asked."""

    id: str
    deck: str
    note: Note
    front: str
    back: str
    blanks: Sequence[cloze.Span] = ()
    fills: Sequence[cloze.Span] = ()


class Drill(NamedTuple):
    """An item that is scheduled like a card but has no text. It waits for the card it needs."""

    id: str
    topic: str
    needs: str


def written_fields(note: Note) -> dict[str, Any]:
    """The keys that a deck gives it, in the usual order."""
    fields: dict[str, Any] = {
        "id": note.id,
        "topic": note.topic,
        "source": list(note.source),
        "tags": list(note.tags),
    }
    fields |= {
        name: getattr(note, name) for name in ("front", "cloze", "back", "caution", "formula")
    }
    if note.quiz:
        fields["quiz"] = note.quiz._asdict() | {"wrong": dict(note.quiz.wrong)}
    return {name: value for name, value in fields.items() if value}


def cards_of(note: Note, deck: str) -> list[Card]:
    if not note.cloze:
        if not (note.front and note.back):
            raise CardsError("a card needs a front and a back, or a cloze")
        return [Card(note.id, deck, note, note.front, note.back)]
    if note.front:
        raise CardsError("a card has a front or a cloze, not both")
    text = cloze.parse(note.cloze)
    cards = []
    for number in sorted(cloze.numbers(text)):
        front, blanks = cloze.show(text, number, revealed=False)
        filled, fills = cloze.show(text, number, revealed=True)
        # The first keeps the note's id, so a plain card rewritten as a cloze keeps its progress.
        card_id = note.id if number == 1 else f"{note.id}#{number}"
        back = f"{filled}\n\n{note.back}".rstrip()
        cards.append(Card(card_id, deck, note, front, back, blanks, fills))
    if not cards:
        raise CardsError("the cloze hides nothing: mark a part as {{c1::like this}}")
    return cards
