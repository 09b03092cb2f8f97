"""Rows of text cells from an Excel workbook."""

import io
import re
import warnings
import zipfile
import zlib
from contextlib import closing
from datetime import date, time, timedelta
from typing import Any, NamedTuple

from python_calamine import CalamineError, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

from cards.fileio.delimited import MAX_COLUMNS, Row, check_size
from cards.fileio.errors import CardsError
from cards.fileio.text import MAX_BYTES, printable

MAX_UNPACKED = 3 * MAX_BYTES  # a workbook's XML is wordier than the same rows as text
# The address of a row or a cell that is not empty, in a worksheet's XML.
ADDRESS = rb"""[<:](?:c|row)(?=\s)[^<>]*?\sr\s*=\s*["']([A-Za-z]*)(\d+)["'][^<>]*(?<!/)>"""

Grid = list[list[Any]]
Corners = tuple[tuple[int, int], tuple[int, int]]


class Tab(NamedTuple):
    name: str
    rows: list[Row]
    hidden: bool
    has_merged_cells: bool


def read_workbook(data: bytes, *, as_shown: bool = False) -> list[Tab]:
    """Every sheet. Numbers are exact, or `as_shown` they have their cell's format, as in 63.2%."""
    _check_workbook(data)
    tabs = []
    try:
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        for tab in book.sheets_metadata:
            if tab.typ != SheetTypeEnum.WorkSheet:
                continue
            stored = book.get_sheet_by_name(tab.name, load_merged_cells=True)
            grid: Grid = stored.to_python(skip_empty_area=False, preserve_errors=True)
            if as_shown:
                _apply_formats(data, tab.name, grid)
            merged = _fill_merged(grid, stored.merged_cell_ranges)
            rows = [Row(line, list(map(_cell_text, row))) for line, row in enumerate(grid, 1)]
            hidden = tab.visible != SheetVisibleEnum.Visible
            tabs.append(Tab(printable(tab.name), [r for r in rows if any(r.cells)], hidden, merged))
    except CalamineError as error:
        raise CardsError(f"the workbook cannot be read: {error}") from None
    except BaseException as error:
        # A panic in calamine's Rust arrives as a class that cannot be imported.
        if not isinstance(error, OverflowError) and type(error).__name__ != "PanicException":
            raise
        raise CardsError(
            "the workbook cannot be read: a date or time may be out of range; save it as CSV"
        ) from None
    return tabs


def _apply_formats(data: bytes, tab: str, grid: Grid) -> None:
    """calamine is ten times as quick as openpyxl, but does not give a cell's format."""
    numeric = {
        (y, x)
        for y, row in enumerate(grid)
        for x, value in enumerate(row)
        if type(value) is not bool and isinstance(value, int | float | date | time | timedelta)
    }
    if not numeric:
        return
    from openpyxl import load_workbook
    from xlfmt import format_value

    try:
        with warnings.catch_warnings(action="ignore"):
            book = load_workbook(io.BytesIO(data), read_only=True, data_only=True)
            with closing(book):
                rows = book[tab].iter_rows(1, len(grid), 1, len(grid[0]))
                formats = [[cell.number_format for cell in row] for row in rows]
        for y, x in numeric:
            # Excel shows its plain date format in the reader's own order of day and month.
            if formats[y][x] not in ("General", "mm-dd-yy", "m/d/yy h:mm"):
                value = grid[y][x]
                value = value / timedelta(days=1) if isinstance(value, timedelta) else value
                grid[y][x] = str(format_value(value, formats[y][x])).strip()
    except Exception as error:  # openpyxl raises whatever its XML leads to
        raise CardsError("the workbook's number formats cannot be read; save it as CSV") from error


def _fill_merged(grid: Grid, ranges: list[Corners]) -> bool:
    """Every cell of a merged block holds its value. A title across the table stays one cell."""
    before = [len(row) - row.count("") for row in grid]  # cells with a value
    header = before.index(max(before)) if grid else 0
    filled = False
    for (top, left), (bottom, right) in ranges:
        if top >= len(grid) or left >= len(grid[top]):
            continue
        if right > left and (top < header or before[top] == 1):  # a title
            continue
        for row in grid[top : bottom + 1]:
            row[left : right + 1] = [grid[top][left]] * len(row[left : right + 1])
        filled = True
    return filled


def _cell_text(value: object) -> str:
    """3 rather than 3.0, and no binary noise."""
    if isinstance(value, float):
        return f"{value:.15g}"
    if isinstance(value, bool):
        return str(value).upper()
    return printable(str(getattr(value, "value", value))).strip()  # an error, such as #N/A


def _check_workbook(data: bytes) -> None:
    """Calamine allocates the whole rectangle around the cells, so measure that beforehand."""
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
