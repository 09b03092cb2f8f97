"""Judging a learner on rows that it has not seen."""

from collections.abc import Iterable, Iterator
from copy import copy
from typing import Protocol, Self

import numpy as np

from engine.arrays import PerRow, PerRowAndColumn, Rows
from engine.encoding import Data
from engine.fast.grow import Progress

Split = tuple[Rows, Rows]  # to train on, and to test on


class Learner(Protocol):
    def fit_data(self, data: Data) -> Self: ...
    def decide(self, X: PerRowAndColumn) -> PerRow: ...


def _dealt(data: Data, seed: int | None) -> Rows:
    """Shuffled and then grouped by class, so that dealing them out keeps the classes' shares."""
    if len(data) < 2:
        raise ValueError("at least two rows are needed to hold some out")
    rows = np.random.default_rng(seed).permutation(len(data))
    return rows if data.classes is None else rows[data.y[rows].argsort(kind="stable")]


def holdout(data: Data, fraction: float = 1 / 3, seed: int | None = 0) -> Split:
    if not 0 < fraction < 1:
        raise ValueError("the share to hold out must lie between 0 and 1")
    rows = _dealt(data, seed)
    count = min(max(round(len(rows) * fraction), 1), len(rows) - 1)
    held = ((np.arange(count) + 0.5) * len(rows) / count).astype(int)
    return np.sort(np.delete(rows, held)), np.sort(rows[held])


def k_folds(data: Data, folds: int = 10, seed: int | None = 0) -> Iterator[Split]:
    """Every row is tested once. With fewer rows than folds, each row is a fold."""
    if folds < 2:
        raise ValueError("cross-validation needs at least two folds")
    rows = _dealt(data, seed)
    for fold in range(min(folds, len(rows))):
        yield np.sort(np.delete(rows, np.s_[fold::folds])), np.sort(rows[fold::folds])


def held_out_predictions(
    model: Learner, data: Data, splits: Iterable[Split], progress: Progress | None = None
) -> tuple[PerRow, PerRow]:
    """The truth and the prediction for each test row, from a copy trained without it."""
    splits, truth, predicted = list(splits), [], []
    for done, (train, test) in enumerate(splits):
        if progress:
            progress(done / len(splits))
        truth.append(data.y[test])
        predicted.append(copy(model).fit_data(data.take(train)).decide(data.X[test]))
    return np.concatenate(truth), np.concatenate(predicted)
