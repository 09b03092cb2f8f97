"""Each card's searchable text, by its number in the index.

Cards are stored a page at a time, which Python searches several times faster than SQLite can
search them one by one. Labels are written between control characters, which no card can hold.
"""

import re
import sqlite3
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby

from cards.model import Card

PAGE = 128
END = "\x04"
HAS_QUIZ, HAS_SOURCE = "\x02", "\x03"


def tag_label(tag: str) -> str:
    return f"\x01{tag}\x01"


def store(database: sqlite3.Connection, cards: Iterable[tuple[int, Card | None]]) -> None:
    """No card clears that number."""
    for page, group in groupby(cards, lambda pair: pair[0] // PAGE):
        row = database.execute("SELECT text FROM words WHERE page = ?", [page]).fetchone()
        texts = row[0].split(END) if row else [""] * PAGE
        for number, card in group:
            texts[number % PAGE] = _text_of(card) if card else ""
        database.execute("REPLACE INTO words VALUES (?, ?)", [page, END.join(texts)])


def holding(database: sqlite3.Connection, words: Sequence[str]) -> Iterator[list[int]]:
    """The numbers of the cards that hold every word, in order, a page at a time."""
    first, *others = [word.casefold() for word in words] or ["\n"]  # which every card holds
    for page, text in database.execute("SELECT page, text FROM words ORDER BY page"):
        if first in text and all(word in text for word in others):
            texts, start = text.split(END), page * PAGE
            numbers = [number for number, card in enumerate(texts, start) if first in card]
            for word in others:
                numbers = [number for number in numbers if word in texts[number - start]]
            yield numbers


def tags(database: sqlite3.Connection) -> list[str]:
    pages = database.execute("SELECT text FROM words")
    found = {tag for (text,) in pages for tag in re.findall("\x01([^\x01]*)\x01", text)}
    return sorted(found)


def _text_of(card: Card) -> str:
    note = card.note
    labels = [
        *map(tag_label, note.tags),
        HAS_QUIZ if note.quiz else "",
        HAS_SOURCE if note.source else "",
    ]
    parts = (*labels, card.front, card.back, note.caution, card.id, note.topic, *note.source)
    return "\n".join(filter(None, parts)).casefold()
