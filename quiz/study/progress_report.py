"""The learner's progress, gathered for the screen and for JSON."""

from collections import Counter
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from cards.collection import Collection
from cards.decks.note import Card
from cards.memory import Memory, Stage
from cards.store import statistics
from cards.store.search import Query, find, source_order, with_sources
from cards.store.statistics import HORIZON, Activity, TopicProgress
from quiz.exercises.catalogue import DRILLS, KINDS, Kind
from quiz.study.difficulty import Coach
from quiz.study.mock_exam.records import PaperResult, past_papers
from quiz.study.timetable import Timetable

DAYS_AHEAD = 14
YEAR = 371  # whole weeks
MOST_LISTED = 20


class KindProgress(NamedTuple):
    kind: Kind
    mastery: float
    level: int
    attempts: int


@dataclass
class Report:
    """Each figure is worked out when it is first asked for."""

    collection: Collection

    def __post_init__(self) -> None:
        self.queues = self.collection.queues()
        self.timetable = Timetable(self.collection)
        self.today, self.progress = self.queues.day, self.collection.progress

    @cached_property
    def topics(self) -> list[tuple[TopicProgress, float]]:
        mastery = statistics.mastery(self.queues, self.progress.scheduler)
        return [
            (topic, mastery[topic.deck, topic.topic]) for topic in statistics.by_topic(self.queues)
        ]

    @cached_property
    def kinds(self) -> list[KindProgress]:
        coach = Coach(self.progress)
        return [
            KindProgress(
                kind,
                self.progress.scheduler.recall(
                    self.progress.memory(kind.item), self.today + HORIZON
                ),
                coach.level_for(kind),
                len(coach.graded(kind)),
            )
            for kind in KINDS.values()
        ]

    @cached_property
    def coverage(self) -> dict[str, float]:
        """For each question of the notes, the share of its cards learnt; one begun counts half."""
        cards: dict[str, list[float]] = {}
        for card, memory in with_sources(self.collection.database):
            for source in card.note.source:
                cards.setdefault(source, []).append(
                    0.5 if memory.learning else float(memory.stage == Stage.REVIEW)
                )
        return {s: sum(cards[s]) / len(cards[s]) for s in sorted(cards, key=source_order)}

    @cached_property
    def activity(self) -> dict[int, Activity]:
        return statistics.activity(self.queues, YEAR)

    @property
    def streak(self) -> int:
        return statistics.streak(self.activity, self.today)

    def retention(self, days: int) -> float | None:
        return statistics.retention(
            [each for day, each in self.activity.items() if day > self.today - days]
        )

    @cached_property
    def load(self) -> list[int]:
        return self.timetable.load(DAYS_AHEAD)

    @cached_property
    def mistakes(self) -> list[tuple[str, int]]:
        details = self.progress.details([drill.id for drill in DRILLS])
        return Counter(
            name for detail in details for name in detail.get("mistakes", ())
        ).most_common(MOST_LISTED)

    @cached_property
    def leeches(self) -> list[tuple[Card, Memory]]:
        return list(find(self.collection.database, Query(state="leech"), MOST_LISTED))

    @cached_property
    def papers(self) -> list[PaperResult]:
        return past_papers(self.collection)
