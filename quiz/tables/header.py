"""Telling the header from a title above it and from the rows below it."""

from collections.abc import Sequence
from itertools import pairwise

from cards.sheets import Row, usual_width
from quiz.tables.numerals import GAPS, is_number
from quiz.tables.table import folded

SAMPLE = 100


def filled(row: Row) -> int:
    return len(row.cells) - row.cells.count("")


def first_row(rows: Sequence[Row]) -> int:
    """Where the table starts, below any title."""
    rows = rows[:SAMPLE]
    width, _ = usual_width(rows)
    if width == 1:
        return 0
    # The fullest row sets the standard, but not if a remark beside it is what fills it.
    counts = sorted(filled(row) for row in rows if len(row.cells) == width)
    full = counts[-1 - len(counts) // 4]
    first = next(at for at, row in enumerate(rows) if filled(row) > full / 2)
    names = rows[first].cells
    if len(names) == width and not names[0] and filled(rows[first]) >= full - 1:
        return first  # pandas leaves the corner empty
    for at in range(first, min(first + 10, len(rows) - 1)):
        row = rows[at]
        if len(row.cells) < full or filled(row) < full or len(row.cells) > width + 1:
            continue
        if filled(row) > width or (_stands_apart(rows, at) and _heads(rows[at + 1 :])):
            continue
        return at if _heads(rows[at:]) else first
    return first


def is_data(row: Row, below: Sequence[Row]) -> bool:
    """Whether a first row is like those below it, so that there is no header."""
    # A header that is repeated on a later page is no sign of data.
    below = [other for other in below[:SAMPLE] if other.cells != row.cells] or below
    pairs = [(cell, _beneath(below, at)) for at, cell in enumerate(row.cells) if cell not in GAPS]
    if not below or any(_labels_numbers(cell, column) for cell, column in pairs):
        return False
    recurring = sum(folded(cell) in column for cell, column in pairs)
    numbers = [cell for cell, _ in pairs if is_number(cell)]
    counted = [int(cell) for cell in numbers if cell.isdecimal() and len(cell) < 5]
    in_turn = len(counted) == len(numbers) > 1 and all(b == a + 1 for a, b in pairwise(counted))
    if in_turn and recurring <= len(pairs) / 2:
        return False  # columns named 0, 1, 2, or by year
    alike = sum(is_number(cell) or folded(cell) in column for cell, column in pairs)
    return alike > len(pairs) / 2


def is_units(row: Row, below: Sequence[Row]) -> bool:
    """Whether a row under the header has only words such as kg, each above numbers."""
    marked = [(at, cell) for at, cell in enumerate(row.cells) if cell not in (*GAPS, "-")]
    if not marked:
        return "-" in row.cells
    if any(cell[0].isdigit() for _, cell in marked):
        return False
    return all(_labels_numbers(cell, _beneath(below, at)) for at, cell in marked)


def _heads(rows: Sequence[Row]) -> bool:
    """Whether the first row is unmistakably names: words that head numbers or repeated values."""
    pairs = [(cell, _beneath(rows[1:], at)) for at, cell in enumerate(rows[0].cells) if cell]
    if any(is_number(cell) or folded(cell) in column for cell, column in pairs):
        return False
    return any(
        _labels_numbers(cell, below) or len(set(below)) < len(below) for cell, below in pairs
    )


def _stands_apart(rows: Sequence[Row], at: int) -> bool:
    """Whether an empty line follows this row but not the next."""
    steps = [b.line - a.line for a, b in pairwise(rows[at : at + 3])]
    return len(steps) == 2 and steps[0] > 1 and steps[1] == 1


def _labels_numbers(cell: str, column: Sequence[str]) -> bool:
    if is_number(cell) or folded(cell) in (*column, "na", "nan", "n/a"):
        return False
    return sum(map(is_number, column[:10])) > len(column[:10]) * 0.7


def _beneath(rows: Sequence[Row], at: int) -> list[str]:
    cells = (row.cells[at] for row in rows[:SAMPLE] if at < len(row.cells))
    return [folded(cell) for cell in cells if cell not in GAPS]
