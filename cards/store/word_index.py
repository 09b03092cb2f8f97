"""An index of the words in the cards, which finds any part of a word.

Cards are taken a page at a time. A page stores its distinct words as one text, and for each word
a row of bits that says which of its cards hold it. Labels are words that no card could hold.
"""

import sqlite3
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import compress, count, groupby

from cards.decks.note import Card

PAGE = 128
WIDTH = PAGE // 8  # bytes in a row of bits
ANY, HAS_QUIZ, HAS_SOURCE, TAG, SPACE = map(chr, range(1, 6))


def tag_label(tag: str) -> str:
    return TAG + SPACE.join(tag.casefold().split()) + TAG


def store(database: sqlite3.Connection, cards: Iterable[tuple[int, Card | None]]) -> None:
    """Index each card under its number. None in place of a card clears that number."""
    for page, group in groupby(cards, lambda pair: pair[0] // PAGE):
        bits = [(1 << number % PAGE, card) for number, card in group]
        holders: dict[str, int] = defaultdict(int)
        others = ~sum(bit for bit, _ in bits)
        for words, rows in database.execute("SELECT words, rows FROM words WHERE page = ?", [page]):
            for n, word in enumerate(words.split()):
                if kept := _row(rows, n) & others:
                    holders[word] = kept
        for bit, card in bits:
            for word in _words_of(card) if card else ():
                holders[word] |= bit
        rows = b"".join([row.to_bytes(WIDTH) for row in holders.values()])
        database.execute("REPLACE INTO words VALUES (?, ?, ?)", [page, " ".join(holders), rows])


def holding(database: sqlite3.Connection, wanted: Sequence[str]) -> Iterator[int]:
    """The numbers, in order, of the cards that hold all these, each within some word."""
    for page, words, rows in database.execute("SELECT * FROM words ORDER BY page"):
        cards = -1
        for part in wanted or [ANY]:
            cards = cards and cards & _holders(part, words, rows)
        if cards:
            yield from compress(count(page * PAGE), map("1".__eq__, reversed(f"{cards:b}")))


def tags(database: sqlite3.Connection) -> list[str]:
    pages = database.execute("SELECT words FROM words")
    labels = {label for (words,) in pages for label in words.split(TAG)[1::2]}
    return sorted(label.replace(SPACE, " ") for label in labels)


def _holders(part: str, words: str, rows: bytes) -> int:
    holders = number = seen = 0
    while (at := words.find(part, seen)) >= 0:
        number += words.count(" ", seen, at)
        holders |= _row(rows, number)
        seen = at + len(part)
    return holders


def _row(rows: bytes, number: int) -> int:
    return int.from_bytes(rows[number * WIDTH : (number + 1) * WIDTH])


def _words_of(card: Card) -> set[str]:
    note = card.note
    parts = (card.front, card.back, note.caution, card.id, note.topic, *note.source)
    labels = (ANY, HAS_QUIZ if note.quiz else ANY, HAS_SOURCE if note.source else ANY)
    return {*" ".join(parts).casefold().split(), *labels, *map(tag_label, note.tags)}
