"""Finding cards by their words, and by the notes they come from."""

import re
import sqlite3
from collections.abc import Iterator

from cards.index import QUIZ_MARK, card_from_row
from cards.model import Card
from cards.progress import MEMORY_COLUMNS
from cards.queues import IN_SCOPE, Scope
from cards.scheduling import Memory


def find(
    database: sqlite3.Connection, words: str = "", scope: Scope | None = None
) -> Iterator[tuple[Card, Memory]]:
    """The cards that hold every word, in deck order."""
    wanted = {f"word{n}": word for n, word in enumerate(set(words.casefold().split()))}
    matches = "".join(f" AND instr(search, :{name})" for name in wanted)
    rows = database.execute(
        f"""SELECT id, deck, note, {MEMORY_COLUMNS} FROM cards CROSS JOIN items USING (id)
            WHERE {IN_SCOPE}{matches} ORDER BY cards.rowid""",
        (scope or Scope())._asdict() | wanted,
    )
    for row in rows:
        yield card_from_row(*row[:3]), Memory(*row[3:])


def with_questions(database: sqlite3.Connection) -> Iterator[tuple[Card, Memory]]:
    """One card for each note that has a multiple-choice question."""
    return (
        (card, memory)
        for card, memory in find(database, QUIZ_MARK)
        if card.note.quiz and "#" not in card.id
    )


def from_source(database: sqlite3.Connection, source: str, scope: Scope) -> list[str]:
    """Cards from one set of notes ("Ch5") or one of its questions ("Ch5 Q8"), in its order."""
    wanted = _words(source)
    places = {}
    for card, _ in find(database, " ".join(map(str, wanted)), scope):
        cited = [words for words in map(_words, card.note.source) if words[: len(wanted)] == wanted]
        if cited:
            places[card.id] = min([word.zfill(12) for word in words] for words in cited)
    return sorted(places, key=places.__getitem__)


def source_names(database: sqlite3.Connection) -> list[str]:
    """The sets of notes that cards cite, without their question numbers."""
    cited = {source for card, _ in find(database) for source in card.note.source}
    return sorted({re.sub(r"\s+\D{0,9}\d+$", "", source) for source in cited})


def _words(source: str) -> list[str]:
    return re.findall(r"\d+|[^\W\d_]+", source.casefold())
