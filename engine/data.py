"""A table as the learners see it: one matrix of floats, and what its columns mean."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from datetime import date, datetime, timedelta
from numbers import Number
from typing import Any, NamedTuple

import numpy as np

from engine.impurity import Array

UNSEEN = -1  # the code of a category that training never met
FEW_CLASSES = 10
ROWS_PER_CLASS = 5
TIMES = (date, timedelta, np.datetime64, np.timedelta64)


class Feature(NamedTuple):
    name: str
    values: Sequence[Any] | None = None  # a categorical feature's; a numeric one has none


@dataclass(frozen=True)
class Data:
    """X holds numbers, or positions in a feature's values, and NaN for a gap.

    y holds positions in `classes`, or numbers when there are no classes (regression).
    """

    features: Sequence[Feature]
    X: Array
    y: Array
    classes: Sequence[Any] | None

    def __len__(self) -> int:
        return len(self.y)

    def take(self, rows: Array) -> "Data":
        return replace(self, X=self.X[rows], y=self.y[rows])

    def as_categories(self, columns: Collection[int]) -> "Data":
        """These numeric columns, with each distinct number as a category."""
        features, X = list(self.features), self.X.copy()
        for column in columns:
            known = ~np.isnan(X[:, column])
            values, X[known, column] = np.unique(X[known, column], return_inverse=True)
            features[column] = features[column]._replace(values=values.tolist())
        return replace(self, features=features, X=X)


def is_gap(cell: Any) -> bool:
    """None, NaN, or pandas' NA, which refuses to be compared."""
    same = cell == cell
    return cell is None or not isinstance(same, bool | np.bool_) or not same


def encode(
    X: Any, y: Any, categorical: Collection[int | str] = (), regression: bool | None = None
) -> Data:
    """Data from an array, rows or a DataFrame. Rows without a target are left out.

    Unless `regression` says otherwise, a target of fractions or of many whole numbers is a
    number. Dates and durations count as seconds.
    """
    names, cells = _cells(X)
    kept, labels = known_targets(y, len(cells))
    categorical = [categorical] if isinstance(categorical, str) else categorical
    if unknown := [c for c in categorical if c not in names and c not in range(len(names))]:
        raise ValueError(f"X has no column {unknown[0]!r}")
    cells = cells if kept.all() else cells[kept]
    if not len(labels):
        raise ValueError("there are no rows with a target to learn from")
    features = []
    for column, name in enumerate(names):
        declared = _declared(X[X.columns[column]]) if hasattr(X, "columns") else None
        forced = column in categorical or name in categorical
        values = None if _numeric(cells[:, column]) and not forced else _distinct(cells[:, column])
        features.append(Feature(name, declared or values))
    matrix = _matrix(cells, features)
    if regression is None:
        regression = not _declared(y) and _numeric(labels) and _is_quantity(_numbers(labels))
    if regression and not _numeric(labels) and labels.dtype != bool:
        raise ValueError("a regression needs numbers for its target")
    if regression:
        return Data(features, matrix, _finite(_numbers(labels).astype(float)), None)
    classes = _declared(y) or _sorted(_distinct(labels))
    return Data(features, matrix, _codes(labels, classes).astype(np.intp), classes)


def known_targets(y: Any, rows: int) -> tuple[Array, Array]:
    """Which of so many rows have a target, and those targets."""
    labels = np.asarray(y, dtype=None if hasattr(y, "dtype") else object)
    if labels.ndim == 2 and labels.shape[1] == 1:
        labels = labels[:, 0]
    if labels.shape != (rows,):
        raise ValueError(f"X has {rows} rows, but y has the shape {labels.shape}")
    known = (
        np.array([not is_gap(c) for c in labels], bool)
        if labels.dtype == object
        else labels == labels
    )
    return known, labels[known]


def _is_quantity(numbers: Array) -> bool:
    """Whole numbers are classes when they are few, or when each recurs as a label would."""
    distinct = np.count_nonzero(np.diff(np.sort(_finite(numbers)))) + 1
    many = distinct > max(FEW_CLASSES, len(numbers) / ROWS_PER_CLASS)
    return bool(many or (numbers != numbers.round()).any())


def encode_rows(X: Any, features: Sequence[Feature]) -> Array:
    """New rows in the codes of the training data. Named columns may come in any order."""
    names, cells = _cells(X)
    wanted = [feature.name for feature in features]
    if names != wanted and set(wanted) <= set(names):
        cells = cells[:, [names.index(name) for name in wanted]]
    elif names != wanted and _unnamed(len(names)) != names and _unnamed(len(wanted)) != wanted:
        raise ValueError(f"X lacks the column {min(set(wanted) - set(names))!r}")
    if cells.shape[1] != len(features):
        raise ValueError(f"X has {cells.shape[1]} columns, but training had {len(features)}")
    return _matrix(cells, features)


def _cells(X: Any) -> tuple[list[str], Array]:
    names = [str(name) for name in getattr(X, "columns", [])]
    if isinstance(X, list | tuple) and X and isinstance(X[0], dict):
        keys = dict.fromkeys(key for row in X for key in row)
        names, X = [str(key) for key in keys], [[row.get(key) for key in keys] for row in X]
    # As objects, lest numpy turn the numbers of a mixed row into text.
    cells = np.asarray(X, dtype=object if isinstance(X, list | tuple) else None)
    if cells.ndim != 2:
        raise ValueError("X must be a table, with the same number of cells in every row")
    return names or _unnamed(cells.shape[1]), cells


def _unnamed(count: int) -> list[str]:
    return [f"x{column}" for column in range(count)]


def _declared(column: Any) -> list[Any] | None:
    """The categories of a pandas Categorical."""
    categories = getattr(getattr(column, "dtype", None), "categories", None)
    return None if categories is None else list(categories)


def _numeric(cells: Array) -> bool:
    if cells.dtype != object:
        return cells.dtype.kind in "iufMm"
    examples = {type(cell): cell for cell in cells}
    return all(
        (not isinstance(cell, bool) and isinstance(cell, (Number, *TIMES))) or is_gap(cell)
        for cell in examples.values()
    )


def _numbers(cells: Array) -> Array:
    return cells if cells.dtype.kind in "iuf" else np.array([_number(cell) for cell in cells])


def _number(cell: Any) -> float:
    if is_gap(cell):
        return np.nan
    if not isinstance(cell, TIMES):
        return float(cell)
    if isinstance(cell, datetime) and cell.tzinfo:
        return cell.timestamp()
    if isinstance(cell, date | np.datetime64):
        cell = np.array(cell, "datetime64[us]") - np.datetime64(0, "us")
    return float(np.array(cell, "timedelta64[us]") / np.timedelta64(1, "s"))


def _distinct(cells: Array) -> list[Any]:
    return [cell for cell in dict.fromkeys(cells.tolist()) if not is_gap(cell)]


def _sorted(values: list[Any]) -> list[Any]:
    return sorted(values, key=lambda value: (isinstance(value, str), value))


def _codes(cells: Array, values: Sequence[Any]) -> Array:
    listed = cells.tolist()
    codes: dict[Any, float] = {cell: np.nan if is_gap(cell) else UNSEEN for cell in set(listed)}
    codes |= {value: code for code, value in enumerate(values)}
    return np.fromiter(map(codes.__getitem__, listed), float, len(listed))


def _matrix(cells: Array, features: Sequence[Feature]) -> Array:
    if cells.dtype.kind in "iuf" and all(feature.values is None for feature in features):
        return _finite(np.ascontiguousarray(cells, dtype=float))
    matrix = np.empty(cells.shape)
    for column, (name, values) in enumerate(features):
        if values is not None:
            matrix[:, column] = _codes(cells[:, column], values)
        elif _numeric(cells[:, column]):
            matrix[:, column] = _numbers(cells[:, column])
        else:
            raise ValueError(f"the column {name!r} held numbers in training, but holds text now")
    return _finite(matrix)


def _finite(numbers: Array) -> Array:
    if np.isinf(numbers).any():
        raise ValueError("the table holds an infinite number")
    return numbers
