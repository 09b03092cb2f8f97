"""Finding cards by their words, their state, and the notes they come from."""

import re
import sqlite3
from collections.abc import Iterator
from typing import NamedTuple

from cards.errors import CardsError
from cards.index import QUIZ_MARK, SOURCE_MARK, card_from_row, tag_mark
from cards.model import Card
from cards.progress import MEMORY_COLUMNS
from cards.queues import IN_SCOPE, LEARNING, Scope
from cards.scheduling import LEECH_LAPSES, LEECH_STABILITY, Memory, Stage

MAX_WORDS = 50
STATES = {
    "new": "stage = 0 AND NOT suspended",
    "learning": f"{LEARNING} AND NOT suspended",
    "learnt": f"stage = {Stage.REVIEW} AND NOT suspended",
    "due": "stage > 0 AND max(due_day, buried_until) <= :day AND NOT suspended",
    "suspended": "suspended",
    "leech": f"lapses >= {LEECH_LAPSES} AND stability < {LEECH_STABILITY}",
}


class Query(NamedTuple):
    words: str = ""  # a card must hold them all
    scope: Scope = Scope()
    tag: str | None = None
    state: str | None = None
    day: int = 0  # today, for what is due


def find(
    database: sqlite3.Connection, query: Query, limit: int = -1
) -> Iterator[tuple[Card, Memory]]:
    """In deck order."""
    words = list(dict.fromkeys(query.words.casefold().split()))
    if len(words) > MAX_WORDS:
        raise CardsError(f"a search may have at most {MAX_WORDS} words")
    words += [tag_mark(query.tag)] if query.tag else []
    wanted = {f"word{n}": word for n, word in enumerate(words)}
    conditions = [IN_SCOPE, *(f"instr(text, :{name})" for name in wanted)]
    conditions += [STATES[query.state]] if query.state else []
    rows = database.execute(
        f"""SELECT cards.id, deck, note, shown, {MEMORY_COLUMNS}
            FROM words CROSS JOIN items ON items.id = words.id CROSS JOIN cards USING (number)
            WHERE {" AND ".join(conditions)} ORDER BY words.number LIMIT :limit""",
        query.scope._asdict() | wanted | {"day": query.day, "limit": limit},
    )
    for row in rows:
        yield card_from_row(*row[:4]), Memory(*row[4:])


def with_questions(database: sqlite3.Connection) -> Iterator[tuple[Card, Memory]]:
    """One card for each note that has a multiple-choice question."""
    return (found for found in find(database, Query(QUIZ_MARK)) if "#" not in found[0].id)


def with_sources(database: sqlite3.Connection) -> Iterator[tuple[Card, Memory]]:
    return find(database, Query(SOURCE_MARK))


def from_source(database: sqlite3.Connection, source: str, scope: Scope) -> list[str]:
    """Cards from one set of notes ("Ch5") or one of its questions ("Ch5 Q8"), in its order."""
    wanted = _words(source)
    places = {}
    for card, _ in find(database, Query(" ".join([SOURCE_MARK, *wanted]), scope)):
        cited = [words for words in map(_words, card.note.source) if words[: len(wanted)] == wanted]
        if cited:
            places[card.id] = min(map(_natural, cited))
    return sorted(places, key=places.__getitem__)


def source_names(database: sqlite3.Connection) -> list[str]:
    """The sets of notes that cards cite."""
    return sorted({notes_of(s) for card, _ in with_sources(database) for s in card.note.source})


def notes_of(source: str) -> str:
    """Without the question's number."""
    return re.sub(r"\s+([A-Za-z]\.?|[Qq]uestion )?\d+$", "", source)


def source_order(source: str) -> list[str]:
    return _natural(_words(source))


def tags(database: sqlite3.Connection) -> list[str]:
    query = "SELECT DISTINCT tag.value FROM cards, json_each(note, '$[7]') AS tag ORDER BY 1"
    return [tag for (tag,) in database.execute(query)]


def _natural(words: list[str]) -> list[str]:
    return [word.zfill(12) if word.isdigit() else word for word in words]


def _words(source: str) -> list[str]:
    return re.findall(r"\d+|[^\W\d_]+", source.casefold())
