"""The seeded generator that an exercise draws its setting and its numbers from."""

import random
from collections.abc import Sequence
from itertools import pairwise
from typing import Any, Self, TypeVar

from quiz.exercises.sample import Sample
from quiz.exercises.scenarios import SCENARIOS

T = TypeVar("T")

SPECIAL_SHARE = 0.1


class Redraw(Exception):
    """These numbers will not do."""


class Draw(random.Random):
    def __init__(self, kind: str, level: int, seed: int) -> None:
        super().__init__(f"{kind}/{level}/{seed}")
        self.level = level
        self.scenario = self.choice(SCENARIOS)
        # Now and then a problem holds what exams love: a pure node, an even split, a zero gain.
        self.special = self.random() < SPECIAL_SHARE
        self._lots = [self.random() for _ in range(8)]
        self._settled = 0

    def again(self) -> Self:
        self._settled = 0
        return self

    def settled(self, options: Sequence[T]) -> T:
        """A choice that stays the same through redraws, so that they cannot bias it."""
        self._settled += 1
        return options[int(self._lots[self._settled - 1] * len(options))]

    def require(self, condition: object) -> None:
        if not condition:
            raise Redraw

    def sizes(self, total: int, parts: int, least: int = 1) -> list[int]:
        """`total` divided at random into parts of at least `least`."""
        spare = total - parts * (least - 1)
        cuts = [0, *sorted(self.sample(range(1, spare), parts - 1)), spare]
        return [after - before + least - 1 for before, after in pairwise(cuts)]

    def classes(self, count: int) -> list[str]:
        return (self.scenario.two_classes if count == 2 else self.scenario.three_classes).split()

    def features(self, count: int, values: Sequence[int] = (2, 3)) -> dict[str, Sequence[str]]:
        """Some of the scenario's features, among those with that many values."""
        features = {name: text.split() for name, text in self.scenario.features.items()}
        fitting = [name for name in features if len(features[name]) in values]
        return {name: features[name] for name in self.sample(fitting, count)}

    def table(
        self, counts: Sequence[int], features: dict[str, Sequence[str]], noise: float | None = None
    ) -> Sample:
        """Rows with these class counts, whose features lean towards their class."""
        size = sum(counts)
        noise = self.uniform(0.1, 0.6) if noise is None else noise
        rows: list[dict[str, Any]] = [{} for _ in range(size)]
        leaning = [self.gauss(0, noise) for _ in range(size)]
        for name, values in features.items():
            weight = self.uniform(0.3, 1) / (len(values) - 1)
            places = [place % len(values) for place in range(2 * len(values))]
            places = (places + self.choices(range(len(values)), k=size))[:size]
            self.shuffle(places)
            for index, place in enumerate(places):
                rows[index][name] = values[place]
                leaning[index] += weight * place
        classes = self.classes(len(counts))
        labels = [label for label, n in zip(classes, counts, strict=True) for _ in range(n)]
        for index, label in zip(sorted(range(size), key=leaning.__getitem__), labels, strict=True):
            rows[index][self.scenario.target] = label
        return Sample(self.scenario.things, self.scenario.target, classes, features, rows)
