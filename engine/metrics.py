"""How good a classifier is. A metric that would be 0/0 is None, never a silent 0."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from engine.arrays import PerActualAndPredicted

Metric = Literal["precision", "recall", "f1"]
METRICS: tuple[Metric, ...] = ("precision", "recall", "f1")


def ratio(part: float, whole: float) -> float | None:
    return part / whole if whole else None


def weighted_mean(values: Sequence[float | None], weights: Sequence[int]) -> float | None:
    """Undefined if any value that carries weight is."""
    total = 0.0
    for value, weight in zip(values, weights, strict=True):
        if value is not None:
            total += weight * value
        elif weight:
            return None
    return ratio(total, sum(weights))


class Outcomes(NamedTuple):
    """True and false positives and negatives, for one class against the rest."""

    tp: int
    fp: int
    fn: int
    tn: int

    @property
    def accuracy(self) -> float | None:
        return ratio(self.tp + self.tn, sum(self))

    @property
    def precision(self) -> float | None:
        return ratio(self.tp, self.tp + self.fp)

    @property
    def recall(self) -> float | None:
        return ratio(self.tp, self.tp + self.fn)

    @property
    def specificity(self) -> float | None:
        return ratio(self.tn, self.tn + self.fp)

    @property
    def false_positive_rate(self) -> float | None:
        return ratio(self.fp, self.fp + self.tn)

    @property
    def f1(self) -> float | None:
        """2PR / (P + R), written in counts so that it is 0 rather than 0/0 when TP is 0."""
        return ratio(2 * self.tp, 2 * self.tp + self.fp + self.fn)


@dataclass(frozen=True)
class Confusion:
    """`counts[i, j]` rows are truly `classes[i]` and were predicted as `classes[j]`."""

    classes: Sequence[Any]
    counts: PerActualAndPredicted

    @property
    def accuracy(self) -> float | None:
        return ratio(int(self.counts.trace()), int(self.counts.sum()))

    def outcomes(self, positive: Hashable) -> Outcomes:
        index = list(self.classes).index(positive)
        tp = int(self.counts[index, index])
        fp = int(self.counts[:, index].sum()) - tp
        fn = int(self.counts[index].sum()) - tp
        return Outcomes(tp, fp, fn, int(self.counts.sum()) - tp - fp - fn)

    @property
    def support(self) -> list[int]:
        """How many rows are truly of each class."""
        return [int(rows) for rows in self.counts.sum(axis=1)]

    def per_class(self, metric: Metric) -> list[float | None]:
        """The metric with each class in turn as positive, and the rest as negative."""
        return [getattr(self.outcomes(label), metric) for label in self.classes]

    def macro(self, metric: Metric) -> float | None:
        """Every class counts equally. Macro F1 is the mean of the F1s, not the F1 of the means."""
        return weighted_mean(self.per_class(metric), [1] * len(self.classes))

    def weighted(self, metric: Metric) -> float | None:
        """Each class counts by its support."""
        return weighted_mean(self.per_class(metric), self.support)


def confusion_matrix(
    truth: ArrayLike, predicted: ArrayLike, classes: Sequence[Any] | None = None
) -> Confusion:
    """Count each pair of true and predicted class. Classes are sorted unless given."""
    truth, predicted = np.asarray(truth), np.asarray(predicted)
    if truth.ndim != 1 or truth.shape != predicted.shape:
        raise ValueError("truth and predicted must be two lists of the same length")
    labels = np.concatenate([truth, predicted])
    found = np.unique(labels)
    codes = np.searchsorted(found, labels)  # faster than unique's inverse, which sorts every row
    classes = found.tolist() if classes is None else list(classes)
    codes = np.array([classes.index(label) for label in found.tolist()], dtype=int)[codes]
    size = len(classes)
    pairs = codes[: len(truth)] * size + codes[len(truth) :]
    return Confusion(classes, np.bincount(pairs, minlength=size * size).reshape(size, size))
