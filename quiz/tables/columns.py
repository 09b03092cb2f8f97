"""Deciding whether a column holds numbers or categories."""

from collections.abc import Sequence
from contextlib import suppress
from math import inf, isnan
from typing import NamedTuple

import numpy as np

from engine.impurity import Array
from quiz.tables.numerals import (
    GAPS,
    RANGE,
    UNIT,
    decimal_point,
    is_number,
    number_in,
    without_unit,
)
from quiz.tables.table import Column, folded

SAMPLE = 200  # cells of a column searched for its decimal point
MAX_STRAYS = 2  # more words than this among numbers are taken to be meant
AS_NAN = dict.fromkeys((*GAPS, "NA", "N/A"), "nan")


class Convention(NamedTuple):
    """The decimal point of a table, for columns that do not show their own."""

    point: str
    doubtful: bool


def convention_of(columns: Sequence[Sequence[str]], separator: str | None) -> Convention:
    shown = {decimal_point(cells[:SAMPLE]) for cells in columns}
    if ("," in shown) != ("." in shown):
        return Convention("," if "," in shown else ".", False)
    # Spreadsheets separate with semicolons where the comma is taken.
    return Convention("," if separator == ";" else ".", True)


def column_from(
    name: str, cells: Sequence[str], lines: Sequence[int], convention: Convention
) -> Column:
    point, note = _point_of(name, cells, convention)
    if (numbers := plain_numbers(cells, point)) is not None:
        return number_column(name, cells, numbers, note)

    distinct = list(dict.fromkeys(cells))
    unit = _shared_unit(distinct)
    read = {cell: number_in(without_unit(cell) if unit else cell, point) for cell in distinct}
    words = {cell for cell, number in read.items() if number is None}
    infinite = [cell for cell, number in read.items() if number in (inf, -inf)]
    if not words and not infinite:
        if unit and not note:
            note = f"{name} is read as numbers, without the {unit}."
        return number_column(name, cells, np.array([read[cell] for cell in cells]), note)

    fault = note = None
    finite = {cell for cell, number in read.items() if number is not None and abs(number) < inf}
    if not words:
        fault = f"line {lines[cells.index(infinite[0])]}: {name} holds the infinite '{infinite[0]}'"
    elif finite and not all(RANGE.fullmatch(word[:60]) for word in words):
        strays = [row for row, cell in enumerate(cells) if cell in words]
        if sum(map(finite.__contains__, cells)) > 2 * len(strays):
            line, stray = lines[strays[0]], cells[strays[0]][:40]
            if len(strays) <= MAX_STRAYS:
                fault = f"line {line}: '{stray}' is not a number, unlike the rest of {name}"
            else:
                note = f"{name} is read as categories, because of '{stray}' on line {line}."
    return Column(name, text_cells(cells), fault=fault, note=note)


def plain_numbers(cells: Sequence[str], point: str = ".") -> Array | None:
    """The usual column of finite numbers and gaps, converted in bulk; None for any other."""
    if cells and number_in(cells[0], point) is None:
        return None
    joined = "\n".join(cells)
    if "_" in joined or (point == "," and "." in joined):  # float() would accept these
        return None
    plain = joined.replace(",", ".").split("\n") if point == "," else cells
    for attempt in (plain, map(AS_NAN.get, plain, plain)):
        with suppress(ValueError):
            numbers = np.fromiter(map(float, attempt), float)
            return numbers if len(numbers) == len(cells) and not np.isinf(numbers).any() else None
    return None


def number_column(
    name: str, cells: Sequence[str], numbers: Array, note: str | None = None
) -> Column:
    written: list[str | None] = list(cells)
    for row in np.flatnonzero(np.isnan(numbers)).tolist():
        written[row] = None
    return Column(name, written, numbers, note=note)


def text_cells(cells: Sequence[str]) -> list[str | None]:
    """Each value under its first spelling, so that Yes and yes are one."""
    first: dict[str, str | None] = dict.fromkeys(GAPS)
    spelling = {
        cell: first.setdefault(folded(cell), " ".join(cell.split()))
        for cell in dict.fromkeys(cells)
    }
    return list(map(spelling.__getitem__, cells))


def _point_of(name: str, cells: Sequence[str], convention: Convention) -> tuple[str, str | None]:
    """The column's decimal point, and a note if it had to be assumed."""
    if shown := decimal_point(cells[:SAMPLE]):
        return shown, None
    joined = "".join(cells)
    if "," not in joined and ("." not in joined or convention.point == "."):
        return ".", None
    marked = [cell for cell in dict.fromkeys(cells) if "," in cell or "." in cell]
    if shown := decimal_point(marked):
        return shown, None
    example = next(filter(is_number, marked), None)
    if example is None:
        return ".", None
    # Few people write 1.234 for a thousand unless their other numbers say so.
    point = "." if "." in example and convention.doubtful else convention.point
    return point, f"In {name}, {example} is read as {number_in(without_unit(example), point):.15g}."


def _shared_unit(distinct: Sequence[str]) -> str | None:
    """The unit that every number carries, as in 125K or $40; mixed units are not comparable."""
    units = set()
    for cell in distinct:
        if unit := UNIT.search(cell):
            units.add(unit[0].strip())
        elif (number := number_in(cell)) is not None and not isnan(number):
            return None
    return units.pop() if len(units) == 1 else None
