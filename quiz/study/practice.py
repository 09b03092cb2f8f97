"""Endless problems outside the daily session."""

import random
from collections.abc import Sequence
from typing import TYPE_CHECKING

from cards.collection import Collection
from cards.memory import Rating
from quiz.errors import Refusal
from quiz.exercises.catalogue import KINDS, Kind
from quiz.study.attempt import Attempt, Support
from quiz.study.difficulty import Coach, record_outside_session

if TYPE_CHECKING:
    from quiz.problem.own_table import OwnTable


class Practice:
    def __init__(
        self,
        collection: Collection,
        kinds: Sequence[Kind],
        level: int | None = None,
        seed: int | None = None,
        own: "OwnTable | None" = None,
    ) -> None:
        self.progress = collection.progress
        self.coach = Coach(collection.progress, level, own)
        self.kinds = list(kinds)
        self.seed = seed
        self.ratings: list[Rating] = []
        self._order = random.Random(seed)
        self._round: list[Kind] = []

    @property
    def upcoming(self) -> Kind:
        self._round = self._round or self._order.sample(self.kinds, len(self.kinds))
        return self._round[-1]

    def prepare(self) -> None:
        self.coach.prepare(self.upcoming, self.seed)

    def next_attempt(self) -> Attempt:
        while True:
            kind = self.upcoming
            try:
                attempt = self.coach.attempt(kind, self.seed)
            except Refusal:  # The learner's table suits only some kinds.
                if len(self.kinds) == 1:
                    raise
                self.kinds.remove(self._round.pop())
                continue
            if attempt.support != Support.EXAMPLE:
                self._round.pop()
            if self.seed is not None:
                self.seed += 1
            return attempt

    def record(self, attempt: Attempt) -> list[int]:
        item = KINDS[attempt.problem.kind].item
        entries = record_outside_session(self.progress, item, attempt.rating, attempt.detail)
        self.ratings.append(attempt.rating)
        return entries
