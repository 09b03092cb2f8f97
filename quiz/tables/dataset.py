"""Choosing a table's target and features, and coding them for the learners."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import repeat

import numpy as np

from engine.arrays import Array
from engine.estimators.encoding import Data, Feature
from quiz.errors import Refusal
from quiz.tables.column_roles import are_class_codes, is_identifier, is_remarks
from quiz.tables.scale import Scale
from quiz.tables.table import Column, Table, folded


@dataclass(frozen=True, eq=False)
class Dataset:
    name: str
    target: str
    data: Data
    ignored: list[str]
    kept_rows: Array  # the table's rows that have a target
    notes: list[str]
    scales: list[Scale]  # of the features


def dataset_from(
    table: Table,
    *,
    target: str | None = None,
    categorical: Iterable[str] = (),
    numeric: Iterable[str] = (),
    keep: Iterable[str] = (),
    ignore: Iterable[str] = (),
    task: str | None = None,
) -> Dataset:
    forced, all_forced = _named(table, categorical)
    measured, all_measured = _named(table, numeric)
    wanted, all_wanted = _named(table, keep)
    unwanted, all_unwanted = _named(table, ignore)
    goal = _target(table, target, unwanted)
    candidates = [c for c in table.columns if c is not goal and c not in unwanted]
    if all_unwanted or not candidates:
        raise Refusal(f"{table.name}: there is no column to learn from besides {goal.name}")
    aside = {} if all_wanted else _set_aside(table, candidates, spared=forced | measured | wanted)
    columns = [column for column in candidates if column not in aside]
    if all_forced:
        forced = set(table.columns)

    notes = [*table.notes, *aside.values()]
    for column in (*columns, goal):
        if column.numbers is None or column not in forced:
            notes += column.notes
    if goal.declared is not None and task == "regression":
        raise Refusal(
            f"{table.name}: {goal.name} is declared nominal, but regression needs numbers"
        )
    if target is None and is_identifier(goal, first=False):
        notes.append(f"The target is {goal.name}, the last column, though it only names the rows.")
    rows = _rows_with_target(table, goal, notes)
    if task is None:
        task = "classification" if goal in forced else _task_of(table, goal, rows, notes)
    y, classes = _outcomes(table, goal, rows, task)

    features, X = [], np.empty((len(columns), len(rows)))
    for at, column in enumerate(columns):
        if column.fault and column not in forced:
            raise Refusal(f"{table.name}: {column.fault}, or use --categorical or --ignore")
        if column in measured and column.numbers is None:
            raise Refusal(f"{table.name}: {column.name} holds text, so it cannot be --numeric")
        if column.numbers is None or column in forced:
            values, X[at] = _categories(column, rows)
            features.append(Feature(column.name, values))
        else:
            X[at] = column.numbers[rows]
            features.append(Feature(column.name))
    ignored = [column.name for column in table.columns if column in aside or column in unwanted]
    measurements = frozenset(
        at
        for at, column in enumerate(columns)
        if column in measured or all_measured or table.has_types or not column.scale.is_plain
    )
    dates = frozenset(at for at, c in enumerate(columns) if c.scale.dates and c not in forced)
    data = Data(
        features, np.ascontiguousarray(X.T), y, classes, measurements=measurements, dates=dates
    )
    scales = [column.scale for column in columns]
    return Dataset(table.name, goal.name, data, ignored, rows, notes, scales)


def _named(table: Table, entries: Iterable[str]) -> tuple[set[Column], bool]:
    """The columns in these names or lists of names, and whether one entry was `all`."""
    headings = {folded(column.name) for column in table.columns}
    columns, everything = set(), False
    for entry in entries:
        for name in [entry] if folded(entry) in headings else entry.split(","):
            if folded(name) == "all" and "all" not in headings:
                everything = True
            elif name.strip():
                columns.add(table.column(name.strip()))
    return columns, everything


def _target(table: Table, name: str | None, unwanted: set[Column]) -> Column:
    if name is None:
        usable = [c for c in table.columns if c not in unwanted and not is_remarks(c)]
        if not usable:
            raise Refusal(f"{table.name}: no column is left to be the target")
        return usable[-1]
    column = table.column(name)
    if column in unwanted:
        raise Refusal(f"{column.name} cannot be both the target and ignored")
    return column


def _set_aside(table: Table, columns: Sequence[Column], spared: set[Column]) -> dict[Column, str]:
    """The columns that are no features, each with the reason. One is always left."""
    reasons = {}
    for column in columns:
        if column in spared:
            continue
        if is_identifier(column, first=column is table.columns[0]):
            why = "only names the rows"
        elif is_remarks(column):
            why = "holds only remarks"
        else:
            continue
        reasons[column] = f"{column.name} is set aside, as it {why}; --keep uses it."
    if len(reasons) == len(columns):
        reasons.popitem()
    return reasons


def _rows_with_target(table: Table, goal: Column, notes: list[str]) -> Array:
    known = np.array([cell is not None for cell in goal.cells])
    if not known.any():
        raise Refusal(f"{table.name}: the target {goal.name} is empty; name another with --target")
    if missing := len(known) - int(known.sum()):
        line = table.lines[int(known.argmin())]
        notes.append(
            f"The row on line {line} has no {goal.name}, and is left out."
            if missing == 1
            else f"{missing:,} rows have no {goal.name} and are left out, the first on line {line}."
        )
    return np.flatnonzero(known)


def _task_of(table: Table, goal: Column, rows: Array, notes: list[str]) -> str:
    if goal.fault:
        raise Refusal(f"{table.name}: {goal.fault}, or use --task classification")
    if goal.numbers is None:
        return "classification"
    if table.has_types or not are_class_codes(goal.numbers[rows]):
        return "regression"
    notes.append(
        f"{goal.name} holds a few whole numbers, which are taken as classes; --task says otherwise."
    )
    return "classification"


def _outcomes(table: Table, goal: Column, rows: Array, task: str) -> tuple[Array, list[str] | None]:
    if task == "classification":
        classes, codes = _categories(goal, rows)
        return codes.astype(np.intp), classes
    if goal.numbers is None:
        reason = goal.fault or f"{goal.name} holds text"
        raise Refusal(f"{table.name}: regression needs numbers, but {reason}")
    return goal.numbers[rows], None


def _categories(column: Column, rows: Array) -> tuple[list[str], Array]:
    """The column's values, and each row's position among them."""
    cells = column.cells
    if len(rows) < len(cells):
        cells = [cells[row] for row in rows.tolist()]
    values = column.declared or [cell for cell in dict.fromkeys(cells) if cell is not None]
    codes: dict[str | None, int] = {value: code for code, value in enumerate(values)}
    if column.numbers is not None:
        # 1 and 1.0 are one value, under its first spelling.
        number_of = dict(zip(column.cells, column.numbers.tolist(), strict=True))
        spelling = {number_of[value]: value for value in reversed(values)}
        spellings, values = values, [v for v in values if spelling[number_of[v]] == v]
        position = {number_of[value]: code for code, value in enumerate(values)}
        codes = {value: position[number_of[value]] for value in spellings}
    return values, np.fromiter(map(codes.get, cells, repeat(np.nan)), float, len(cells))
