"""Weka's ARFF, which declares each column's type and the order of its values."""

import csv
import re
from collections.abc import Sequence
from itertools import chain
from typing import Any

from cards.errors import CardsError, LineError
from cards.files import printable
from cards.sheets import check_size
from quiz.tables.columns import number_column, plain_numbers, text_cells
from quiz.tables.numerals import GAPS
from quiz.tables.table import Column, Table

OPENING = re.compile(r"(?:\s*+%.*+)*+\s*+@(?:relation|attribute)\s", re.IGNORECASE)
QUOTED = r"""'(?:\\.|[^'\\])*+'|"(?:\\.|[^"\\])*+\""""
VALUE = rf"""\s*+(?:{QUOTED}|[^\s,'"{{}}]++)\s*+"""
ATTRIBUTE = re.compile(
    rf"@attribute\s+({QUOTED}|[^\s{{]++)\s*+(\{{{VALUE}(?:,{VALUE})*+\}}|[a-z]++)", re.IGNORECASE
)
# Weka treats integers as any other number, where liac-arff would truncate 2.5 or reject a date.
TYPES = {"integer": "numeric", "date": "string"}


def is_arff(text: str) -> bool:
    return bool(OPENING.match(text))


def read_arff(name: str, text: str) -> Table:
    import arff

    check_size(text.count("\n"), cells=text.count(","))
    lines = [line.strip() for line in printable(text).split("\n")]
    start = next((at for at, line in enumerate(lines, 1) if line[:5].lower() == "@data"), None)
    if start is None:
        raise CardsError("this ARFF file has no @data line")
    header = [_tidied(number, line) for number, line in enumerate(lines[:start], 1)]
    numbers = [at for at, line in enumerate(lines[start:], start + 1) if line and line[0] != "%"]
    body = [lines[number - 1] for number in numbers]
    if not body:
        raise LineError(start, "there are no rows after @data")
    try:
        decoded = arff.load(iter(header + lines[start:]), return_type=arff.DENSE_GEN)
    except arff.ArffException as error:
        raise CardsError(str(error)) from None
    attributes = decoded["attributes"]
    check_size(len(body), len(attributes))

    # liac-arff is slow, so it is left the rows that are not CSV: sparse, escaped or mixed.
    if any(mark in "".join(body) for mark in '{\\"'):
        rows = _decoded_rows(decoded["data"], numbers)
    else:
        rows = _plain_rows(body, numbers)
    for number, row in zip(numbers, rows, strict=True):
        if len(row) != len(attributes):
            declared = f"{len(attributes)} attributes are declared"
            raise LineError(number, f"this row has {len(row)} values, but {declared}")
    flat = list(chain.from_iterable(rows))
    columns = [
        _column(heading, kind, flat[at :: len(attributes)], numbers)
        for at, (heading, kind) in enumerate(attributes)
    ]
    return Table(name, columns, numbers, has_types=True)


def _tidied(number: int, line: str) -> str:
    """A declaration in the one form that liac-arff reads; it can hang on a malformed one."""
    if line.lower().startswith("@relation"):
        return "@relation table"
    if not line.lower().startswith("@attribute"):
        return line
    if not (declared := ATTRIBUTE.match(line)):
        raise LineError(number, "an @attribute needs a name, then a type or {its, values}")
    return f"@attribute {declared[1]} {TYPES.get(declared[2].lower(), declared[2])}".expandtabs(1)


def _plain_rows(body: Sequence[str], numbers: Sequence[int]) -> list[list[str]]:
    reader = csv.reader(body, quotechar="'", skipinitialspace=True)
    rows: list[list[str]] = []
    try:
        for row in reader:
            if reader.line_num > len(rows) + 1:
                raise csv.Error
            rows.append(row)
    except csv.Error:
        raise LineError(numbers[len(rows)], "a quotation mark is never closed") from None
    return rows


def _decoded_rows(decoded: Any, numbers: Sequence[int]) -> list[list[str]]:
    from arff import ArffException

    rows: list[list[str]] = []
    try:
        for row in decoded:
            rows.append(["?" if value is None else str(value) for value in row])
    except (ArffException, ValueError, csv.Error):
        raise LineError(numbers[len(rows)], "this row does not fit the attributes") from None
    return rows


def _column(name: str, kind: str | list[Any], cells: list[str], lines: Sequence[int]) -> Column:
    name = printable(name)
    if kind == "STRING":
        return Column(name, text_cells(list(map(printable, cells))))
    if isinstance(kind, str):
        cells = list(map(str.strip, cells))
        if (numbers := plain_numbers(cells)) is not None:
            return number_column(name, cells, numbers)
        row = next(row for row, cell in enumerate(cells) if plain_numbers([cell]) is None)
        raise LineError(lines[row], f"{name} is declared numeric, but holds '{cells[row][:40]}'")
    declared = list(dict.fromkeys(printable(value).strip() for value in kind if value is not None))
    known: dict[str, str | None] = dict.fromkeys(GAPS) | {value: value for value in declared}
    for cell in dict.fromkeys(cells):
        if (value := printable(cell).strip()) not in known:
            raise LineError(lines[cells.index(cell)], f"'{value[:40]}' is not declared for {name}")
        known[cell] = known[value]
    return Column(name, list(map(known.__getitem__, cells)), declared=declared)
