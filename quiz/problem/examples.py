"""A small table of labelled rows, as a problem shows it."""

from collections.abc import Sequence
from typing import Any

from engine.textbook.examples import Examples
from quiz.document.blocks import Grid
from quiz.document.numbers import listed, readable


def class_counts(sample: Examples) -> str:
    """As in: 9 repaid and 5 defaulted."""
    quote = "'" * any(not label.isalpha() for label in sample.classes)
    return listed(f"{count} {quote}{label}{quote}" for label, count in sample.tally.items())


def summary(sample: Examples) -> str:
    return f"{len(sample.rows)} {sample.things}, by {sample.target}: {class_counts(sample)}."


def rows_grid(sample: Examples) -> Grid:
    columns = list(sample.rows[0])
    cells = [[cell_text(row[name]) for name in columns] for row in sample.rows]
    return Grid(columns, cells, folds=True)


def counts_grid(sample: Examples, features: Sequence[str]) -> Grid:
    rows = [
        [feature * (place == 0), value, *counts]
        for feature in features
        for place, (value, counts) in enumerate(sample.branches(feature).items())
    ]
    if len(features) == 1:
        return Grid([*features, *sample.classes], [row[1:] for row in rows])
    return Grid(["", "", *sample.classes], rows)


def given_rows(sample: Examples) -> dict[str, Any]:
    return {"target": sample.target, "rows": list(sample.rows)}


def cell_text(value: str | float | None) -> str:
    return "?" if value is None else value if isinstance(value, str) else readable(value)
