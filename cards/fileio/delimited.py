"""Rows of text cells, from CSV and its like."""

import csv
import io
import re
from collections import Counter, deque
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import islice
from typing import NamedTuple

from cards.fileio.errors import CardsError, LineError
from cards.fileio.text import printable

MAX_ROWS = 1_000_000
MAX_COLUMNS = 2_000
MAX_CELLS = 10_000_000

# Those that are rarest inside a cell come first, and win a tie.
SEPARATORS = "\t;|,"
WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")  # how xlsx, and the older or locked kind, begin
SEPARATOR_LINE = re.compile(r'"?sep=(.)"?[\t;|, ]*(?=\n)', re.IGNORECASE)
NUMBER_WITH_COMMA = re.compile(r"[^\w,;|\t]{0,3}\d[\d. ]*(?:,\d+)+(?:[eE][-+]?\d+)?[^,;|\t]{0,3}")
LEFTOVER = re.compile(r'[\t;|,"]')


class Row(NamedTuple):
    line: int
    cells: list[str]


class Sheet(NamedTuple):
    rows: list[Row]
    separator: str | None = None  # a workbook has none, nor has a single column
    lines: Sequence[str] = ()  # as they were written


def split_rows(text: str, separator: str | None = None) -> Sheet:
    """The rows of CSV or its like, each with the line that it starts on."""
    if not text.replace("\n", " ").replace("\t", " ").isprintable():
        text = printable(text)
    if declared := SEPARATOR_LINE.match(text):
        separator, text = separator or declared[1], text[declared.end() :]
    if separator is not None and (len(separator) != 1 or separator in '"\n'):
        raise CardsError(f"the separator must be one character, such as ';', not {separator!r}")
    separator = separator or _likeliest_separator(text[:200_000])
    lines = text.count("\n")
    check_size(rows=lines, cells=lines + text.count(separator or "\n"))
    # A tab did not split the rows, so it leaves a single column whole.
    rows = list(_rows(_with_quotes_mended(text, separator or "\t"), separator or "\t"))
    check_size(columns=max((len(row.cells) for row in rows), default=0))
    return Sheet(rows, separator, text.split("\n"))


def separator_named(typed: str) -> str:
    """For those that are awkward to type."""
    names = {"tab": "\t", "comma": ",", "semicolon": ";", "space": " ", "newline": "\n"}
    return names.get(typed.lower(), typed.replace("\\t", "\t").replace("\\n", "\n"))


def check_size(rows: int = 0, columns: int = 0, cells: int = 0) -> None:
    heading = 100  # lines of title and header, which do not count
    for count, limit, what in (
        (rows - heading, MAX_ROWS, "rows"),
        (columns, MAX_COLUMNS, "columns"),
        (max(cells, rows * columns) - heading * MAX_COLUMNS, MAX_CELLS, "cells"),
    ):
        if count > limit:
            raise CardsError(f"the table is larger than the limit of {limit:,} {what}")


def usual_width(rows: Iterable[Row]) -> tuple[int, int]:
    """The commonest number of cells above one, and how many rows have it."""
    widths = Counter(len(row.cells) for row in rows if len(row.cells) > 1)
    return max(widths.items(), key=lambda pair: (pair[1], pair[0]), default=(1, 0))


def _rows(text: str, separator: str) -> Iterator[Row]:
    ended = False

    def lines() -> Iterator[str]:
        nonlocal ended
        yield from io.StringIO(text)
        ended = True

    reader = csv.reader(lines(), delimiter=separator, skipinitialspace=True)
    line = 1
    try:
        for cells in reader:
            if ended:
                raise LineError(line, "a quotation mark is never closed")
            if any(cells := list(map(str.strip, cells))):
                yield Row(line, cells)
            line = reader.line_num + 1
    except csv.Error:
        raise LineError(line, "a cell is too long, or a quotation mark is never closed") from None


def is_well_quoted(text: str, separator: str) -> bool:
    """Whether every cell that opens with a quotation mark ends with one."""
    try:
        reader = csv.reader(io.StringIO(text), delimiter=separator, strict=True)
        deque(reader if '"' in text else (), maxlen=0)
    except csv.Error:
        return False
    return True


def _with_quotes_mended(text: str, separator: str) -> str:
    """In `"Pure" node` the marks are part of the text, but csv would drop them."""
    if is_well_quoted(text, separator):
        return text
    inside = f"[^{re.escape(separator)}\n]"
    cells = rf'(?<!{inside}) *+(?:"(?:[^"]|"")*+" *+(?!{inside})|(?P<stray>"[^"\n]*+"{inside}++))'
    return re.sub(
        cells,
        lambda cell: '"{}"'.format(cell["stray"].replace('"', '""')) if cell["stray"] else cell[0],
        text,
    )


def _likeliest_separator(sample: str) -> str | None:
    """csv.Sniffer is misled by titles, decimal commas and apostrophes, so each mark is tried."""
    scores = {mark: _evidence(sample, mark) for mark in SEPARATORS if mark in sample}
    best = max(scores, key=scores.__getitem__, default=None)
    return best if best and scores[best][1] else None


def _evidence(sample: str, separator: str) -> tuple[bool, float, float]:
    """The file's own quoting counts first, then even rows, then having no space after the mark."""
    rows: list[Row] = []
    with suppress(LineError):  # the sample may end inside a quoted cell
        rows.extend(islice(_rows(sample, separator), 60))
    width, regular = usual_width(rows)
    if width == 1:
        return False, 0, 0
    head = "\n".join(sample.split("\n")[: rows[-1].line - 1]) if len(rows) == 60 else sample
    quoted = bool(re.search(rf'"{re.escape(separator)}|{re.escape(separator)}"', head))
    vouched = quoted and 2 * regular > len(rows) and is_well_quoted(head, separator)
    even = sum(1.5 if all(map(_clean, row)) else 1 for _, row in rows if len(row) == width)
    return vouched, even, 1 - sample.count(f"{separator} ") / sample.count(separator)


def _clean(cell: str) -> bool:
    return not LEFTOVER.search(cell) or bool(NUMBER_WITH_COMMA.fullmatch(cell))
