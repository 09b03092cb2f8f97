"""Rows to classify, in the codes of the table that was learnt from."""

import csv
import re
from collections.abc import Sequence
from math import isinf, nan

import numpy as np

from engine.arrays import Array
from engine.encoding import UNSEEN, Feature
from quiz.errors import Refusal, look_up
from quiz.tables.dataset import Dataset
from quiz.tables.gaps import GAPS, could_be_gap
from quiz.tables.numerals import number_in, quantity_in
from quiz.tables.scale import is_likelier_scaled
from quiz.tables.table import Column, Table, folded


def rows_to_classify(table: Table, dataset: Dataset) -> Array:
    """A matrix with a row for each of the table's. Columns that are not features are ignored."""
    features = dataset.data.features
    X = np.empty((len(table), len(features)))
    for at, (feature, column) in enumerate(zip(features, _matching(table, dataset), strict=True)):
        scale, is_numeric = dataset.scales[at], feature.values is None
        if is_numeric and column.numbers is not None and scale.is_plain and column.scale.is_plain:
            if column.fault:
                raise Refusal(f"{table.name}: {column.fault}")
            X[:, at] = column.numbers
            continue
        codes = {}
        for cell in dict.fromkeys(column.cells):
            try:
                codes[cell] = _code(dataset, at, cell, column.scale.point)
            except Refusal as reason:
                line = table.lines[column.cells.index(cell)]
                raise Refusal(f"{table.name}: line {line}: {reason}") from None
        X[:, at] = [codes[cell] for cell in column.cells]
    return X


def typed_row(text: str, dataset: Dataset) -> Array:
    """A matrix of one row, typed as `Outlook=Sunny, Wind=weak` or as values in column order."""
    features = dataset.data.features
    text = _with_equals(text, features)
    # The = of a range such as <=30 names nothing.
    named = re.search(r"[^<>\s]\s*=", text.replace("<=", "").replace(">=", ""))
    cells = _named_cells(text, dataset) if named else _bare_cells(text, features)
    row = [
        _code(dataset, at, cells.get(feature.name), dataset.scales[at].point)
        for at, feature in enumerate(features)
    ]
    return np.array([row], float)


def _matching(table: Table, dataset: Dataset) -> list[Column]:
    names = [feature.name for feature in dataset.data.features]
    if not table.has_header and len(table.columns) == len(names):
        return table.columns
    columns = []
    for name in names:
        try:
            columns.append(table.column(name))
        except Refusal:
            raise Refusal(f"{table.name} lacks the column '{name}', which training had") from None
    return columns


def _with_equals(text: str, features: Sequence[Feature]) -> str:
    """`Age<=30` is short for `Age=<=30`, unless it is a category as it stands."""
    categories = {folded(str(value)) for feature in features for value in feature.values or ()}
    names = "|".join(re.escape(feature.name) for feature in features)

    def spelt_out(match: re.Match[str]) -> str:
        name, sign, bound = match.groups()
        whole = folded(match[0]) in categories
        return match[0] if whole else f"{name}={sign}{bound}"

    ranges = rf"(?<![^\s,;])({names}) *([<>]=?|[≤≥])( *[^\s,;]*)"
    return re.sub(ranges, spelt_out, text, flags=re.IGNORECASE)


def _named_cells(text: str, dataset: Dataset) -> dict[str, str]:
    names = [*(feature.name for feature in dataset.data.features), *dataset.ignored, dataset.target]
    # A comma ends a value only before the next name, so that 20,5 stays whole.
    pairs = re.split(r"[,;\n](?=[^,;=\n]*[^,;<>=\n]=)", text.strip(" ,;\n"))
    if len(pairs) == 1 and len(re.findall(r"[^<>=]=", text)) > 1:
        pairs = re.split(r"\s+(?=[^\s=]*[^\s<>=]=)", text.strip())
    cells = {}
    for pair in pairs:
        typed, equals, value = pair.partition("=")
        if not equals:
            raise Refusal(f"'{pair.strip()[:40]}' needs its column, as in {names[0]}=…")
        name = look_up("column", typed.strip(), names)
        if name in cells:
            raise Refusal(f"{name} is given twice")
        cells[name] = value.strip().strip("\"'")
    return cells


def _bare_cells(text: str, features: Sequence[Feature]) -> dict[str, str]:
    text = " ".join(text.strip().splitlines())
    separator = next((mark for mark in "\t;," if mark in text), " ")
    cells = next(csv.reader([text[:100_000]], delimiter=separator, skipinitialspace=True), [])
    if len(features) == 1 and (separator == " " or number_in(text) is not None):
        cells = [text]
    names = [feature.name for feature in features]
    if len(cells) != len(names):
        listed = ", ".join(names[:12]) + (", …" if len(names) > 12 else "")
        raise Refusal(f"the row needs a value for each of {listed}, but has {len(cells)}")
    return dict(zip(names, map(str.strip, cells), strict=True))


def _code(dataset: Dataset, at: int, cell: str | None, point: str) -> float:
    """A cell's number, on the scale of the training rows, or its place among their values."""
    feature, scale = dataset.data.features[at], dataset.scales[at]._replace(point=point)
    if cell is None or (cell in GAPS and cell not in (feature.values or ())):
        return nan
    if feature.values is not None:
        values = list(map(str, feature.values))
        for spelt in (str, folded, scale.number):
            wanted = spelt(cell)
            same = [code for code, value in enumerate(values) if spelt(value) == wanted]
            if wanted is not None and len(same) == 1:
                return same[0]
        return nan if could_be_gap(cell) else UNSEEN
    if could_be_gap(cell):
        return nan
    number, quantity = scale.number(cell), quantity_in(cell)
    if number is None or isinf(number):
        needed = "a date" if scale.dates else f"a number{scale.unit and ' of '}{scale.unit}"
        raise Refusal(f"{feature.name} needs {needed}, not '{cell[:40]}'")
    if scale.exponent and quantity and not quantity.exponent:
        sizes = np.abs(dataset.data.X[:, at])
        sizes = sizes[sizes > 0]
        if len(sizes) and is_likelier_scaled(abs(number), sizes.min(), sizes.max(), scale):
            raise Refusal(f"{feature.name} has K, M or % in the table, so write {cell} with it too")
    return number
