"""Endless problems outside the daily session, and the level that suits the learner."""

import json
import random
from collections.abc import Sequence
from typing import TYPE_CHECKING

from cards.collection import Collection
from cards.progress import Action, Progress
from cards.scheduling import Rating
from quiz.attempt import Attempt
from quiz.exercises.catalogue import KINDS, LEVELS, Kind, new_seed

if TYPE_CHECKING:
    from quiz.exercises.problem import Problem

RUN_TO_RISE = 2


def level_for(progress: Progress, kind: Kind) -> int:
    """Up after two clean answers in a row, and down after a failure."""
    level, run = LEVELS[0], 0
    for entry in progress.history(kind.item):
        if entry.action == Action.RESET:
            level, run = LEVELS[0], 0
        elif entry.rating and entry.detail:
            played = json.loads(entry.detail)["level"]
            if entry.rating < Rating.Good:
                run = 0
                level -= entry.rating == Rating.Again and played <= level and level > LEVELS[0]
            elif played >= level and (run := run + 1) >= RUN_TO_RISE:
                level, run = min(played + 1, LEVELS[-1]), 0
    return level


def problem_for(
    progress: Progress, kind: Kind, level: int | None = None, seed: int | None = None
) -> "Problem":
    from quiz.exercises.generate import generate

    return generate(kind, level or level_for(progress, kind), new_seed() if seed is None else seed)


class Practice:
    def __init__(
        self,
        collection: Collection,
        kinds: Sequence[Kind],
        level: int | None = None,
        seed: int | None = None,
    ) -> None:
        self.collection = collection
        self.kinds = kinds
        # A shared seed must give the same problem to everyone, whatever their own level.
        self.level = level or (None if seed is None else LEVELS[0])
        self.seed = seed
        self.ratings: list[Rating] = []
        self._order = random.Random(seed)
        self._round: list[Kind] = []

    def next_problem(self) -> "Problem":
        self._round = self._round or self._order.sample(self.kinds, len(self.kinds))
        problem = problem_for(self.collection.progress, self._round.pop(), self.level, self.seed)
        if self.seed is not None:
            self.seed += 1
        return problem

    def record(self, attempt: Attempt) -> None:
        """Only a kind that is due counts as a review, so cramming cannot inflate its interval."""
        progress, now = self.collection.progress, self.collection.now()
        item = KINDS[attempt.problem.kind].item
        memory = progress.memory(item)
        due = memory.due_day <= now.day and not (memory.learning and memory.turn > now.at)
        action = Action.REVIEW if due else Action.PRACTICE
        progress.record(item, action, attempt.rating, attempt.detail)
        self.ratings.append(attempt.rating)
