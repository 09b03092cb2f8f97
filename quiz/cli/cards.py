"""`treetutor cards`: lists and searches the cards."""

from argparse import Namespace
from datetime import date, datetime, time
from typing import Any

from rich.cells import cell_len, set_cell_size

from cards.collection import Collection
from cards.model import Card
from cards.scheduling import Memory, Stage
from cards.search import Query, find
from quiz.cli.learner import learner, scope_of
from quiz.cli.output import print_json, width
from quiz.drawing.times import due_text
from quiz.numbers import counted


def cards(arguments: Namespace) -> None:
    with learner() as collection:
        scope = scope_of(collection, arguments.deck, arguments.topic)
        query = Query(
            " ".join(arguments.query), scope, arguments.tag, arguments.state, collection.now().day
        )
        found = find(collection.database, query)
        if arguments.json:
            print_json([_as_json(collection, card, memory) for card, memory in found])
            return
        today, room, count = collection.now().day, width() - 38, 0
        for card, memory in found:
            front = " ".join(card.front.split())
            if cell_len(front) > room:
                front = set_cell_size(front, room - 1) + "…"
            print(f"{card.id:<24} {due_text(memory, today):<11} {front}")
            count += 1
        print(counted(count, "card"))


def _as_json(collection: Collection, card: Card, memory: Memory) -> dict[str, Any]:
    due = None
    if memory.learning:
        due = datetime.fromtimestamp(memory.turn // 1000)
    elif memory.stage != Stage.NEW:
        due = datetime.combine(
            date.fromordinal(memory.due_day), time(collection.settings.day_ends_at)
        )
    caution = f"\n\nCaution: {card.note.caution}" if card.note.caution else ""
    return {
        "id": card.id,
        "deck": card.deck,
        "topic": card.note.topic,
        "front": card.front,
        "back": card.back + caution,
        "tags": card.note.tags,
        "source": card.note.source,
        "reviews": memory.reviews,
        "due": due and due.astimezone().isoformat(),
        "suspended": bool(memory.suspended),
    }
