"""From a sheet's rows to named columns, leaving out whatever surrounds the table."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import chain

from cards.errors import CardsError, LineError
from cards.sheets import Row, Sheet, check_size
from quiz.tables.columns import column_from, convention_of
from quiz.tables.header import filled, first_row, is_data, is_units
from quiz.tables.numerals import is_number
from quiz.tables.table import Table, folded

TOTAL = re.compile(r"(grand )?totals?:?|sum:?", re.IGNORECASE)
PANDAS_UNNAMED = re.compile(r"Unnamed: \d+(\.\d+)?")
MAX_FOOTER = 10


def table_from(name: str, sheet: Sheet) -> Table:
    if not sheet.rows:
        raise CardsError("the table is empty")
    notes = [f"The sheet '{sheet.tab}' of the workbook is read."] if sheet.tab else []
    start = first_row(sheet.rows)
    header, *body = sheet.rows[start:]
    if start:
        notes.append(f"The table starts on line {header.line}; the text above it is left out.")
    has_header = not is_data(header, body)
    if has_header:
        # A long table repeats its header on each page.
        body = [row for row in body if row.cells != header.cells]
        if body and is_units(body[0], body[1:]):
            notes.append(f"Line {body.pop(0).line} is left out, as it holds only units.")
    else:
        body.insert(0, header)
        notes.append("There is no header row, so the columns are named by their numbers.")
    if footer := _footer(header, body):
        notes.append(f"The text from line {body[-footer].line} on is left out, as a footnote.")
        del body[-footer:]
    if not body:
        raise LineError(header.line, "there is a header, but no rows below it")

    names = _with_row_names(header, body) if has_header else header.cells
    body = _squared(body, Row(header.line, names))
    check_size(len(body), len(names))
    lines = [row.line for row in body]
    flat = list(chain.from_iterable(row.cells for row in body))
    kept: list[tuple[str, list[str]]] = []
    for at, heading in enumerate(names):
        cells = flat[at :: len(names)]
        heading = heading if has_header and not PANDAS_UNNAMED.fullmatch(heading) else ""
        if not heading and not any(cells):
            continue
        if has_header and not heading and cells.count("") > len(cells) / 2:
            notes.append(f"Column {at + 1} has no name and is mostly empty, so it is left out.")
        else:
            kept.append((heading, cells))

    convention = convention_of([cells for _, cells in kept], sheet.separator)
    headings = _unique([heading for heading, _ in kept], notes)
    columns = [
        replace(column_from(unique, cells, lines, convention), unnamed=has_header and not heading)
        for unique, (heading, cells) in zip(headings, kept, strict=True)
    ]
    return Table(name, columns, lines, notes, has_header)


def _footer(header: Row, body: Sequence[Row]) -> int:
    """How many rows at the end are remarks or totals."""
    count = 0
    for at in reversed(range(max(1, len(body) - MAX_FOOTER), len(body))):
        row = body[at]
        place, opening = next((place, cell) for place, cell in enumerate(row.cells) if cell)
        above = {folded(cells[place]) for _, cells in body[:at][-1000:] if place < len(cells)}
        if is_number(opening) or folded(opening) in above:
            break
        alone = filled(row) == 1 < filled(header) and (len(row.cells) == 1 or " " in opening)
        apart = row.line > body[at - 1].line + 1 and body[at - 1].line == body[at - 2].line + 1
        misfit = len(row.cells) != len(header.cells) or filled(row) <= filled(header) / 2
        if not (alone or (apart and misfit) or TOTAL.fullmatch(opening)):
            break
        count += 1
    return count


def _with_row_names(header: Row, body: Sequence[Row]) -> list[str]:
    """R, and pandas when it prints, put no heading at all over the rows' names."""
    if any(len(row.cells) != len(header.cells) + 1 for row in body):
        return header.cells
    names = [row.cells[0] for row in body]
    counting = names in ([str(n + start) for n in range(len(body))] for start in (0, 1))
    if counting and any(row.cells[-1] for row in body):
        return ["", *header.cells]
    return header.cells


def _squared(body: Sequence[Row], header: Row) -> list[Row]:
    """Rows as wide as the header. They may differ from it only in trailing separators."""
    width = len(header.cells)
    named = max(at for at, cell in enumerate(header.cells, 1) if cell)
    rows = []
    for row in body:
        if len(row.cells) != width:
            if row.cells[0].startswith("#"):
                continue
            if len(row.cells) < named or any(row.cells[width:]):
                count = f"{len(row.cells)} cell{'s' * (len(row.cells) != 1)}"
                raise LineError(
                    row.line, f"this row has {count}, but line {header.line} has {named}"
                )
            row = Row(row.line, (row.cells + [""] * width)[:width])
        rows.append(row)
    if not rows:
        raise LineError(header.line, "there is a header, but no rows below it")
    return rows


def _unique(headings: Sequence[str], notes: list[str]) -> list[str]:
    names: dict[str, None] = {}
    for at, heading in enumerate(headings, 1):
        name = stem = " ".join(heading.split()) or f"Column {at}"
        copy = 1
        while name in names or (name != stem and name in headings):
            copy += 1
            name = f"{stem} {copy}"
        if name != stem:
            notes.append(f"Another column is also named {stem}, so column {at} is called {name}.")
        names[name] = None
    return list(names)
