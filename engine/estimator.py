"""What every learner shares with scikit-learn's: fit, predict, predict_proba and score."""

from abc import ABC, abstractmethod
from collections.abc import Collection
from dataclasses import dataclass, fields, replace
from numbers import Integral
from types import SimpleNamespace
from typing import Any, ClassVar, Self

import numpy as np

from engine.data import Data, encode, encode_rows, known_targets
from engine.grow import MAX_CELLS, Progress
from engine.impurity import Array, entropy, gini, shares
from engine.rule import Rule
from engine.targets import Classes, Numbers, Target
from engine.tree import LEAF, Tree, majority

MAX_CLASSES = 1000
IMPURITIES = {"entropy": entropy, "gini": gini, "gain-ratio": entropy}
SQUARED_ERROR = "squared-error"
LEAST = {"max_depth": 0, "min_samples_split": 2, "min_samples_leaf": 1, "max_leaf_nodes": 1,
         "n_estimators": 1, "folds": 2}  # fmt: skip


@dataclass(kw_only=True, eq=False)
class Estimator(ABC):
    """`task` is "classification" or "regression"; by default it follows from the target.

    Fractions make a regression, and so do many distinct whole numbers, such as prices.
    """

    criterion: str = "gini"
    max_depth: int | None = None
    min_samples_split: int = 2
    min_samples_leaf: int | None = None  # by default 1, or 2 for J48
    categorical: Collection[int | str] = ()
    task: str | None = None
    random_state: int | None = None

    regresses: ClassVar[bool] = True

    def fit(self, X: Any, y: Any) -> Self:
        """Learn from an array, rows or a DataFrame. Text is categorical; None and NaN are gaps."""
        if self.task not in (None, "classification", "regression"):
            raise ValueError("task must be 'classification' or 'regression'")
        regression = None if self.task is None else self.task == "regression"
        if self._criterion == SQUARED_ERROR:
            regression = True
        data = encode(X, y, self.categorical, regression)
        if regression is None and data.classes is None and not (self.regresses or any(data.y % 1)):
            data = encode(X, y, self.categorical, regression=False)
        return self.fit_data(data)

    def fit_data(self, data: Data, progress: Progress | None = None) -> Self:
        for name, least in LEAST.items():
            value = getattr(self, name, None)
            if value is not None and not (isinstance(value, Integral) and int(value) >= least):
                raise ValueError(f"{name} must be a whole number, at least {least}")
        if data.classes is None and not self.regresses:
            raise ValueError(
                f"{type(self).__name__} predicts classes; use CART for a numeric target"
            )
        if len(data.classes or ()) > MAX_CLASSES:
            raise ValueError(
                f"the target has more than {MAX_CLASSES:,} classes; is it a number to predict?"
            )
        if len(data.classes or ()) * len(data) > MAX_CELLS // 4:
            raise ValueError(f"rows × classes may be at most {MAX_CELLS // 4:,}")
        self.data_ = data
        self._fit(data, progress)
        return self

    @abstractmethod
    def _fit(self, data: Data, progress: Progress | None) -> None: ...

    @abstractmethod
    def estimates(self, X: Array) -> Array:
        """For encoded rows: a row of class shares each, or a row that holds the number."""

    def decide(self, X: Array) -> Array:
        """For encoded rows: each one's position in `classes_`, or its number."""
        return self._decisions_from(self.estimates(X))

    def _decisions_from(self, estimates: Array) -> Array:
        return estimates[:, 0] if self.data_.classes is None else majority(estimates)

    def predict(self, X: Any) -> Array:
        decisions = self.decide(self._encoded(X))
        return decisions if self.data_.classes is None else self.classes_[decisions]

    def predict_proba(self, X: Any) -> Array:
        rows = self._encoded(X)
        if self.data_.classes is None:
            raise ValueError("a regression has no class probabilities")
        return self.estimates(rows)

    def score(self, X: Any, y: Any) -> float | None:
        """Accuracy, or R² for a regression, over the rows that have a target."""
        predicted, regression = self.predict(X), self.data_.classes is None
        known, truth = known_targets(y, len(predicted))
        truth = truth.astype(float) if regression else truth
        return score_of(truth, predicted[known], regression=regression)

    @property
    def classes_(self) -> Array:
        classes = self.data_.classes or ()
        return np.array(classes, dtype=object if len(set(map(type, classes))) > 1 else None)

    def get_params(self, deep: bool = True) -> dict[str, Any]:
        return {field.name: getattr(self, field.name) for field in fields(self)}

    def set_params(self, **params: Any) -> Self:
        vars(self).update(replace(self, **params).get_params())
        return self

    def __sklearn_tags__(self) -> SimpleNamespace:
        """What scikit-learn's cross-validation, searches and pipelines ask of an estimator."""
        regression = self.task == "regression" or self._criterion == SQUARED_ERROR
        if hasattr(self, "data_"):
            regression = self.data_.classes is None
        return SimpleNamespace(
            estimator_type="regressor" if regression else "classifier",
            input_tags=SimpleNamespace(pairwise=False, sparse=False, allow_nan=True),
            target_tags=SimpleNamespace(required=True, multi_output=False),
            classifier_tags=None,
            regressor_tags=None,
            transformer_tags=None,
            array_api_support=False,
            requires_fit=True,
        )

    @property
    def _criterion(self) -> str:
        return self.criterion.replace("_", "-")

    def _rule(self, *, multiway: bool) -> Rule:
        return Rule(
            multiway,
            by_ratio=self._criterion == "gain-ratio",
            max_depth=self.max_depth,
            min_split=self.min_samples_split,
            min_leaf=self.min_samples_leaf or 1,
        )

    def _target(self, data: Data) -> Target:
        if self._criterion not in IMPURITIES and (data.classes, self._criterion) != (
            None,
            SQUARED_ERROR,
        ):
            raise ValueError(f"criterion must be one of {', '.join(IMPURITIES)}")
        if data.classes is None:
            return Numbers(data.y)
        return Classes(data.y, len(data.classes), IMPURITIES[self._criterion])

    def _encoded(self, X: Any) -> Array:
        if not hasattr(self, "data_"):
            raise ValueError(f"this {type(self).__name__} has not been fitted yet")
        return encode_rows(X, self.data_.features)


def score_of(truth: Array, predicted: Array, *, regression: bool) -> float | None:
    """Accuracy or R²; None where that would be 0/0."""
    if not len(truth) or (regression and not truth.var()):
        return None
    if regression:
        return float(1 - np.mean((truth - predicted) ** 2) / truth.var())
    return float(np.mean(truth == predicted))


def importances(tree: Tree, features: int) -> Array:
    """Each feature's share of the impurity that a tree's splits remove, for each root."""
    root = np.arange(len(tree.weight))
    for level in tree.levels():
        root[level] = root[tree.parent[level]]
    inner = tree.nodes()
    inner = inner[tree.tests.feature[inner] != LEAF]
    cell = root[inner] * features + tree.tests.feature[inner]
    removed = np.bincount(cell, (tree.weight * tree.gain)[inner], tree.roots * features)
    return shares(removed.reshape(tree.roots, features))
