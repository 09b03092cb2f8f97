"""Figures about the learner's progress."""

from typing import NamedTuple

from cards.index import BUNDLED_PREFIX
from cards.queues import ACTIVE, Queues
from cards.scheduling import Stage


class TopicProgress(NamedTuple):
    deck: str
    topic: str
    total: int
    seen: int
    learnt: int
    due: int


def by_topic(queues: Queues) -> list[TopicProgress]:
    rows = queues.rows(
        f"""SELECT deck, topic, count(*), sum(stage > 0), sum(stage = {Stage.REVIEW}),
                   sum(stage > 0 AND max(due_day, buried_until) <= :day)
            FROM items WHERE {ACTIVE} GROUP BY deck, topic
            ORDER BY deck NOT IN (SELECT deck FROM files WHERE name LIKE '{BUNDLED_PREFIX}%'),
                     deck, min(position)"""
    )
    return [TopicProgress(*row) for row in rows]
