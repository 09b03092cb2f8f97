"""From a sheet's rows to named columns, leaving out whatever surrounds the table."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import chain
from math import isclose

from cards.fileio.delimited import Row, Sheet, check_size
from cards.fileio.errors import CardsError, LineError
from quiz.document.numbers import counted, listed
from quiz.tables.column_types import Convention, column_from, convention_of
from quiz.tables.header import filled, first_row, is_header, is_units
from quiz.tables.numerals import is_number, quantity_in
from quiz.tables.table import Options, Table, folded

TOTAL = re.compile(r"((grand )?totals?|sum|mean|average|avg):?", re.IGNORECASE)
PANDAS_UNNAMED = re.compile(r"Unnamed: \d+(\.\d+)?")
MAX_FOOTER = 10


def table_from(name: str, sheet: Sheet, options: Options, point: str | None = None) -> Table:
    """`point` is the decimal point, where the format itself fixes it."""
    notes: list[str] = []
    header, *body = _within_the_table(sheet.rows, options, notes)
    has_header = is_header(header, body) if options.header is None else options.header
    if not has_header:
        body.insert(0, header)
    if options.header is None:
        notes.append(
            f"Line {header.line} is taken as the header; --no-header makes it a row."
            if has_header
            else "No header was found, so the columns are named by their numbers; "
            f"--header takes line {header.line} as one."
        )
    if not options.all_rows:
        body = _without_other_lines(header, body, has_header, notes)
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
        if heading or any(cells):
            kept.append((heading, cells))

    convention = convention_of([cells for _, cells in kept], sheet.separator)
    convention = Convention(point, False) if point else convention
    headings = _unique([heading for heading, _ in kept], notes)
    columns = []
    for unique, (heading, cells) in zip(headings, kept, strict=True):
        column = column_from(unique, cells, lines, convention, options)
        columns.append(replace(column, unnamed=has_header and not heading))
    return Table(name, columns, lines, notes, has_header)


def _within_the_table(rows: list[Row], options: Options, notes: list[str]) -> list[Row]:
    if options.first_line or options.last_line:
        first, last = options.first_line or 0, options.last_line or 10**9
        rows = [row for row in rows if first <= row.line <= last]
    if not rows:
        raise CardsError("the table is empty")
    if start := 0 if options.first_line else first_row(rows):
        notes.append(
            f"The table starts on line {rows[start].line}, and the text above it is left out; "
            "--first-line starts it elsewhere."
        )
    return rows[start:]


def _without_other_lines(
    header: Row, body: list[Row], has_header: bool, notes: list[str]
) -> list[Row]:
    """Leaves out the lines that are not examples, and says so."""

    def leave_out(rows: Sequence[Row], what: str) -> None:
        if rows:
            lines = [row.line for row in rows]
            named = listed(lines[:5] + ["others"] * (len(lines) > 5))
            opening = f"Line {named} is" if len(lines) == 1 else f"Lines {named} are"
            notes.append(f"{opening} left out, as {what}; --all-rows keeps every line.")
            left_out = set(lines)
            body[:] = [row for row in body if row.line not in left_out]

    width = len(header.cells)
    leave_out([r for r in body if len(r.cells) != width and r.cells[0][:1] == "#"], "a comment")
    if has_header:
        leave_out([row for row in body if row.cells == header.cells], "the header again")
        leave_out(body[:1] if body and is_units(body[0], body[1:]) else [], "units")
    leave_out(body[len(body) - _footer(header, body) :], "a footnote or a total")
    return body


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
        if not (alone or (apart and misfit) or _is_total(row, place, body[:at])):
            break
        count += 1
    return count


def _is_total(row: Row, place: int, above: Sequence[Row]) -> bool:
    """Its label may also be a value, as in "total, fast, c". So the rest must be figures."""
    rest = {at: cell for at, cell in enumerate(row.cells) if cell and at != place}
    if not TOTAL.fullmatch(row.cells[place]) or not all(map(is_number, rest.values())):
        return False
    examples = [
        each for each in above if not TOTAL.fullmatch("".join(each.cells[place : place + 1]))
    ]

    def sums_up(at: int, cell: str) -> bool:
        *numbers, figure = map(_number, [*("".join(r.cells[at : at + 1]) for r in examples), cell])
        whole = sum(numbers)
        return any(isclose(figure, n, rel_tol=0.01) for n in (whole, whole / max(len(numbers), 1)))

    return len(rest) < filled(above[-1]) - 1 or all(sums_up(*pair) for pair in rest.items())


def _number(cell: str) -> float:
    quantity = quantity_in(cell)
    return (quantity and quantity.number()) or 0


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
            if len(row.cells) < named or any(row.cells[width:]):
                count = counted(len(row.cells), "cell")
                reason = f"this row has {count}, but line {header.line} has {named}"
                raise LineError(row.line, reason)
            row = Row(row.line, (row.cells + [""] * width)[:width])
        rows.append(row)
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
