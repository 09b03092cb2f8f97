"""The questions that a node can ask of its rows, and how each algorithm scores them by hand."""

from dataclasses import replace
from itertools import combinations, pairwise
from typing import Any, NamedTuple

from engine import splits
from quiz.document.numbers import readable
from quiz.exercises.winners import winners
from quiz.problem.sample import Sample
from quiz.working.formulas import ENTROPY, GINI, Measure


class Question(NamedTuple):
    """A threshold on a number, or the values that take each branch."""

    feature: str
    threshold: float | None = None
    groups: tuple[tuple[str, ...], ...] = ()

    @property
    def edges(self) -> list[str]:
        if self.threshold is None:
            return [" or ".join(group) for group in self.groups]
        return [f"{sign} {readable(self.threshold)}" for sign in "≤>"]

    @property
    def title(self) -> str:
        if self.threshold is not None:
            return f"{self.feature} {self.edges[0]}"
        if all(len(group) == 1 for group in self.groups):
            return self.feature
        return f"{self.feature} in {{{', '.join(self.smaller_group)}}}"

    @property
    def smaller_group(self) -> tuple[str, ...]:
        return min(self.groups, key=len)

    def condition(self, branch: int) -> str:
        return f"{self.feature} {'= ' * (self.threshold is None)}{self.edges[branch]}"

    def branch(self, row: dict[str, Any]) -> int | None:
        value = row[self.feature]
        if self.threshold is not None:
            return int(value > self.threshold)
        return next((place for place, group in enumerate(self.groups) if value in group), None)

    def divide(self, sample: Sample) -> list[Sample]:
        parts: list[list[dict[str, Any]]] = [[] for _ in self.edges]
        for row in sample.rows:
            if (branch := self.branch(row)) is not None:
                parts[branch].append(row)
        return [replace(sample, rows=rows) for rows in parts]

    def branches(self, sample: Sample) -> dict[str, list[int]]:
        """Class counts for each branch that has rows."""
        parts = zip(self.edges, self.divide(sample), strict=True)
        return {edge: part.counts for edge, part in parts if part.rows}

    def gain(self, sample: Sample, measure: Measure) -> float:
        return splits.gain(list(self.branches(sample).values()), measure.of)

    def divides_like(self, other: "Question", sample: Sample) -> bool:
        pairs = {(self.branch(row), other.branch(row)) for row in sample.rows}
        one_to_one = len(pairs) == len({a for a, _ in pairs}) == len({b for _, b in pairs})
        return self.feature == other.feature and one_to_one


def per_value(sample: Sample, feature: str) -> Question:
    return Question(feature, groups=tuple((value,) for value in sample.values[feature]))


def thresholds(sample: Sample, feature: str) -> list[Question]:
    return [
        Question(feature, (a + b) / 2) for a, b in pairwise(sorted(set(sample.column(feature))))
    ]


def groupings(sample: Sample, feature: str) -> list[Question]:
    present = list(sample.branches(feature))
    rights = [g for size in range(1, len(present)) for g in combinations(present[1:], size)]
    return [
        Question(feature, groups=(tuple(v for v in present if v not in right), right))
        for right in rights
    ]


class Method(NamedTuple):
    """An algorithm as textbooks give it, growing in full."""

    name: str
    rule: str
    measure: Measure
    binary: bool = False
    ratio: bool = False

    @property
    def score_name(self) -> str:
        return "gain ratio" if self.ratio else self.measure.gain_name

    def questions(self, sample: Sample) -> list[Question]:
        """Every one that divides these rows."""
        questions = []
        for feature in sample.columns:
            if feature not in sample.values:
                questions += thresholds(sample, feature)
            elif self.binary:
                questions += groupings(sample, feature)
            elif len(sample.branches(feature)) > 1:
                questions.append(per_value(sample, feature))
        return questions

    def score(self, sample: Sample, question: Question) -> float:
        if self.ratio:
            return splits.gain_ratio(list(question.branches(sample).values())) or 0
        return question.gain(sample, self.measure)

    def scores(self, sample: Sample) -> dict[Question, float]:
        """Each feature's best question, or those that tie for it. Gain alone picks among them."""
        gains: dict[str, dict[Question, float]] = {}
        for question in self.questions(sample):
            gains.setdefault(question.feature, {})[question] = question.gain(sample, self.measure)
        return {
            question: self.score(sample, question) if self.ratio else rivals[question]
            for rivals in gains.values()
            for question in winners(rivals)
        }

    def best(self, sample: Sample) -> list[Question]:
        """Every right split of these rows; none where the node should be a leaf."""
        scores = self.scores(sample) if sample.is_mixed else {}
        # Where a feature's thresholds tie on gain, either may go forward, and their ratios differ.
        worst = {
            q.feature: min(s for other, s in scores.items() if other.feature == q.feature)
            for q in scores
        }
        return [q for q in scores if scores[q] > max(worst.values()) - 1e-9]


METHODS = {
    "id3": Method("ID3", "information gain, one branch per value", ENTROPY),
    "cart": Method("Breiman's CART", "Gini gain, two-way splits only", GINI, binary=True),
    "c45": Method(
        "the textbook's C4.5",
        "gain ratio, one branch per value; "
        "a number's threshold is the midpoint with the highest gain",
        ENTROPY,
        ratio=True,
    ),
}
