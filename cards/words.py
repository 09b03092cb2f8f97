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
END = b"\0"
HAS_QUIZ, HAS_SOURCE = "\x02", "\x03"


def tag_label(tag: str) -> str:
    return f"\x01{tag}\x01"


def store(database: sqlite3.Connection, cards: Iterable[tuple[int, Card | None]]) -> None:
    """No card clears that number."""
    for page, group in groupby(cards, lambda pair: pair[0] // PAGE):
        row = database.execute("SELECT text FROM words WHERE page = ?", [page]).fetchone()
        texts = row[0].split(END) if row else [b""] * PAGE
        for number, card in group:
            texts[number % PAGE] = _text_of(card) if card else b""
        database.execute("REPLACE INTO words VALUES (?, ?)", [page, END.join(texts)])


def holding(database: sqlite3.Connection, words: Sequence[str]) -> Iterator[list[int]]:
    """The numbers of the cards that hold every word, in order, a page at a time."""
    wanted = [_folded(word) for word in words]
    for page, text in database.execute("SELECT page, text FROM words ORDER BY page"):
        if all(word in text for word in wanted):
            texts = text.split(END)
            places = [place for place in range(PAGE) if texts[place]]
            for word in wanted:
                places = [place for place in places if texts[place].find(word) >= 0]
            yield [page * PAGE + place for place in places]


def tags(database: sqlite3.Connection) -> list[str]:
    pages = database.execute("SELECT text FROM words")
    found = {tag for (text,) in pages for tag in re.findall(b"\x01([^\x01]*)\x01", text)}
    return sorted(tag.decode() for tag in found)


def _text_of(card: Card) -> bytes:
    note = card.note
    labels = [
        *map(tag_label, note.tags),
        HAS_QUIZ if note.quiz else "",
        HAS_SOURCE if note.source else "",
    ]
    parts = (*labels, card.front, card.back, note.caution, card.id, note.topic, *note.source)
    return _folded("\n".join(filter(None, parts)))


def _folded(text: str) -> bytes:
    return text.casefold().encode(errors="replace")
