"""How well scores rank positives above negatives: the ROC curve and the area under it."""

from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from engine.arrays import PerRow, PerThreshold
from engine.metrics import Outcomes, ratio


class Roc(NamedTuple):
    """A point for each distinct score, highest first, after (0, 0) at an infinite threshold."""

    thresholds: PerThreshold
    tp: PerThreshold
    fp: PerThreshold

    @property
    def positives(self) -> int:
        return int(self.tp[-1])

    @property
    def negatives(self) -> int:
        return int(self.fp[-1])

    @property
    def tpr(self) -> PerThreshold | None:
        return self.tp / self.positives if self.positives else None

    @property
    def fpr(self) -> PerThreshold | None:
        return self.fp / self.negatives if self.negatives else None

    @property
    def points(self) -> list[tuple[float, float]]:
        """Each (FPR, TPR). There are none unless both classes have rows."""
        fpr, tpr = self.fpr, self.tpr
        if fpr is None or tpr is None:
            return []
        return list(zip(fpr.tolist(), tpr.tolist(), strict=True))

    def outcomes(self, threshold: float) -> Outcomes:
        point = np.count_nonzero(self.thresholds[1:] >= threshold)
        tp, fp = int(self.tp[point]), int(self.fp[point])
        return Outcomes(tp, fp, self.positives - tp, self.negatives - fp)


class Pairs(NamedTuple):
    """Of all pairs of a positive and a negative: those where the positive is higher, and ties."""

    higher: int
    tied: int
    total: int

    @property
    def auc(self) -> float | None:
        return ratio(self.higher + self.tied / 2, self.total)


def roc_curve(truth: ArrayLike, scores: ArrayLike) -> Roc:
    """A row is predicted positive when its score ≥ the threshold."""
    positive, negative = _sorted_scores(truth, scores)
    distinct = np.unique(np.concatenate([positive, negative]))
    thresholds = np.append(distinct, np.inf)
    tp = len(positive) - np.searchsorted(positive, thresholds)
    fp = len(negative) - np.searchsorted(negative, thresholds)
    return Roc(thresholds[::-1], tp[::-1], fp[::-1])


def ranked_pairs(truth: ArrayLike, scores: ArrayLike) -> Pairs:
    positive, negative = _sorted_scores(truth, scores)
    higher = int(np.searchsorted(negative, positive, side="left").sum())
    not_lower = int(np.searchsorted(negative, positive, side="right").sum())
    return Pairs(higher, not_lower - higher, len(positive) * len(negative))


def auc(truth: ArrayLike, scores: ArrayLike) -> float | None:
    """The chance that a random positive outscores a random negative, a tie counting half."""
    return ranked_pairs(truth, scores).auc


def _sorted_scores(truth: ArrayLike, scores: ArrayLike) -> tuple[PerRow, PerRow]:
    """The positives' scores and the negatives', each rising."""
    truth, scores = np.asarray(truth), np.asarray(scores, dtype=float)
    if truth.ndim != 1 or truth.shape != scores.shape:
        raise ValueError("truth and scores must be two lists of the same length")
    if truth.dtype != bool and not ((truth == 0) | (truth == 1)).all():
        raise ValueError("truth must be True for a positive row and False for a negative one")
    if not np.isfinite(scores).all():
        raise ValueError("every score must be a finite number")
    is_positive = truth.astype(bool)
    return np.sort(scores[is_positive]), np.sort(scores[~is_positive])
