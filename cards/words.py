"""Each card's searchable text and labels, by its number in the index.

Cards are stored a page at a time, which Python searches faster than SQLite can one by one.
"""

import sqlite3
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby

from cards.model import Card

PAGE = 128
END = "\x04"  # of a card, whose own text can hold no control character
HAS_QUIZ, HAS_SOURCE = "\nquiz\n", "\nsource\n"
TAG = "\n#"


def tag_label(tag: str) -> str:
    return f"{TAG}{tag.casefold()}\n"


def store(database: sqlite3.Connection, cards: Iterable[tuple[int, Card | None]]) -> None:
    """No card clears that number."""
    for page, group in groupby(cards, lambda pair: pair[0] // PAGE):
        row = database.execute("SELECT labels, text FROM words WHERE page = ?", [page]).fetchone()
        labels, texts = (column.split(END) for column in row or [END * (PAGE - 1)] * 2)
        for number, card in group:
            labels[number % PAGE], texts[number % PAGE] = _searchable(card) if card else ("", "")
        database.execute(
            "REPLACE INTO words VALUES (?, ?, ?)", [page, END.join(labels), END.join(texts)]
        )


def holding(
    database: sqlite3.Connection, column: str, wanted: Sequence[str]
) -> Iterator[list[int]]:
    """The numbers of the cards whose `labels` or `text` hold all these, a page at a time."""
    first, *others = wanted or ["\n"]  # which every card holds
    for page, text in database.execute(f"SELECT page, {column} FROM words ORDER BY page"):
        if first in text and all(word in text for word in others):
            cards, start = text.split(END), page * PAGE
            numbers = [number for number, card in enumerate(cards, start) if first in card]
            for word in others:
                numbers = [number for number in numbers if word in cards[number - start]]
            yield numbers


def tags(database: sqlite3.Connection) -> list[str]:
    lines = {
        line
        for (page,) in database.execute("SELECT labels FROM words")
        for line in page.split("\n")
    }
    return sorted(line[1:] for line in lines if line.startswith("#"))


def _searchable(card: Card) -> tuple[str, str]:
    note = card.note
    labels = [
        *map(tag_label, note.tags),
        HAS_QUIZ if note.quiz else "",
        HAS_SOURCE if note.source else "",
    ]
    parts = (card.front, card.back, note.caution, card.id, note.topic, *note.source, *note.tags)
    return "".join(labels) or "\n", "\n".join(filter(None, parts)).casefold()
