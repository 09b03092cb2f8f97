"""Rows of text cells, from delimited text or an Excel workbook."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import islice
from typing import NamedTuple

from cards.errors import CardsError, LineError
from cards.files import MAX_BYTES, printable

MAX_ROWS = 1_000_000
MAX_COLUMNS = 2_000
MAX_CELLS = 10_000_000
MAX_UNPACKED = 3 * MAX_BYTES  # a workbook's XML is wordier than the same rows as text

# Those that are rarest inside a cell come first, and win a tie.
SEPARATORS = "\t;|,"
SEPARATOR_LINE = re.compile(r'"?sep=(.)"?[\t;|, ]*(?=\n)', re.IGNORECASE)
NUMBER_WITH_COMMA = re.compile(r"[^\w,;|\t]{0,3}\d[\d. ]*(?:,\d+)+(?:[eE][-+]?\d+)?[^,;|\t]{0,3}")
LEFTOVER = re.compile(r'[\t;|,"]')

# The address of a row or a cell that is not empty, in a worksheet's XML.
ADDRESS = rb"""[<:](?:c|row)(?=\s)[^<>]*?\sr\s*=\s*["']([A-Za-z]*)(\d+)["'][^<>]*(?<!/)>"""


class Row(NamedTuple):
    line: int
    cells: list[str]


class Sheet(NamedTuple):
    rows: list[Row]
    separator: str | None = None  # a workbook has none, nor has a single column
    tab: str | None = None  # which sheet this is, of a workbook that has several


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
    rows = list(_rows(text, separator or "\t"))
    check_size(columns=max((len(row.cells) for row in rows), default=0))
    return Sheet(rows, separator)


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


def _likeliest_separator(sample: str) -> str | None:
    scores = {mark: _regularity(sample, mark) for mark in SEPARATORS if mark in sample}
    return max(scores, key=scores.__getitem__) if any(scores.values()) else None


def _regularity(sample: str, separator: str) -> float:
    """A point for each row of the usual width, and half more if it splits into clean cells.

    csv.Sniffer is misled by titles, decimal commas and apostrophes, so each mark is tried.
    """
    rows: list[Row] = []
    with suppress(LineError):  # the sample may end inside a quoted cell
        rows.extend(islice(_rows(sample, separator), 60))
    width, _ = usual_width(rows)
    if width == 1:
        return 0
    return sum(1.5 if all(map(_clean, cells)) else 1 for _, cells in rows if len(cells) == width)


def _clean(cell: str) -> bool:
    return not LEFTOVER.search(cell) or bool(NUMBER_WITH_COMMA.fullmatch(cell))


def read_workbook(data: bytes) -> Sheet:
    """The first visible sheet of an xlsx file that holds a table rather than a cover page."""
    from python_calamine import CalamineError, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

    _check_workbook(data)
    found = Sheet([])
    try:
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        tabs = [
            tab.name
            for tab in book.sheets_metadata
            if tab.typ == SheetTypeEnum.WorkSheet and tab.visible == SheetVisibleEnum.Visible
        ]
        for tab in tabs:
            stored = book.get_sheet_by_name(tab, load_merged_cells=False)
            grid = stored.to_python(skip_empty_area=False)
            rows = [Row(line, list(map(cell_text, row))) for line, row in enumerate(grid, 1)]
            rows = [row for row in rows if any(row.cells)]
            sheet = Sheet(rows, None, printable(tab) if len(tabs) > 1 else None)
            if sum(len(cells) - cells.count("") > 1 for _, cells in rows) > 1:
                return sheet
            found = found if found.rows else sheet
    except CalamineError as error:
        raise CardsError(f"the workbook cannot be read: {error}") from None
    except BaseException as error:
        # A panic in calamine's Rust arrives as a class that cannot be imported.
        if not isinstance(error, OverflowError) and type(error).__name__ != "PanicException":
            raise
        raise CardsError(
            "the workbook cannot be read: a date or time may be out of range; save it as CSV"
        ) from None
    return found


def cell_text(value: object) -> str:
    """A stored value as a spreadsheet shows it: 3 rather than 3.0, and no binary noise."""
    if isinstance(value, float):
        return f"{value:.15g}"
    if isinstance(value, bool):
        return str(value).upper()
    return printable(str(value)).strip()


def _check_workbook(data: bytes) -> None:
    """Calamine allocates the whole rectangle around the cells, so measure that beforehand."""
    import zipfile
    import zlib

    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            if "xl/workbook.xml" not in archive.namelist():
                raise zipfile.BadZipFile
            if sum(part.file_size for part in archive.infolist()) > MAX_UNPACKED:
                limit = MAX_UNPACKED // 10**6
                raise CardsError(f"the workbook unpacks to more than the limit of {limit} MB")
            for part in archive.infolist():
                with archive.open(part) as file:
                    _check_extent(file.read(part.file_size))
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError):
        raise CardsError(
            "this is not an xlsx workbook, or it is damaged or locked; save it as xlsx or CSV"
        ) from None


def _check_extent(xml: bytes) -> None:
    if b"sheetData" not in xml:
        return
    letters, rows = set(), 0
    for address in re.finditer(ADDRESS, xml):
        letters.add(address[1])
        rows = max(rows, int(address[2]))
    columns = 0
    for letter in max((name.upper() for name in letters), key=lambda n: (len(n), n), default=b""):
        columns = min(columns * 26 + letter - ord("A") + 1, MAX_COLUMNS + 1)
    check_size(rows, columns, cells=xml.count(b"<c"))
