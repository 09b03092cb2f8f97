"""Divides text into rows. What a file says of itself comes before any guess."""

import re
from collections import Counter
from contextlib import suppress

from cards.fileio.delimited import (
    SEPARATOR_LINE,
    SEPARATORS,
    Row,
    Sheet,
    check_size,
    is_well_quoted,
    split_rows,
    usual_width,
)
from cards.fileio.errors import CardsError
from cards.fileio.text import printable
from cards.transfer.spreadsheet.columns import Layout, is_header

ROW_FILES = (".csv", ".tsv")
NEARLY_ALL = 0.9
SIGNS = re.compile(r"[^\w\s\"'(){}\[\].,?!]{2,}| [-–—=:] ")


def delimited(text: str, suffix: str, layout: Layout) -> tuple[Sheet, list[str]]:
    """The rows, and a remark if their separator was a guess."""
    lines = text.split(layout.row_separator or "\n")
    check_size(rows=len(lines))
    separator = layout.separator or declared_separator(text, suffix)
    remarks = []
    if not (separator or layout.row_separator) and suffix in ROW_FILES:
        sheet = split_rows(text)
        if 2 * usual_width(sheet.rows)[1] > len(sheet.rows):
            return sheet, []
    if not separator and (separator := _unquoted_separator(lines[:300])) not in (None, "\t"):
        remarks = [f"Each line is divided at '{separator}'. If that is wrong, give --separator."]
    # Quizlet quotes nothing and allows any separator, so its lines are simply split.
    if layout.row_separator or (separator and not _is_csv(text, separator)):
        separator = separator or "\t"
        lines = list(map(printable, lines))
        split = ([cell.strip() for cell in line.split(separator)] for line in lines)
        rows = [Row(number, cells) for number, cells in enumerate(split, 1) if any(cells)]
        return Sheet(rows, separator, lines), remarks
    return split_rows(text, separator), remarks


def declared_separator(text: str, suffix: str) -> str | None:
    """By a sep= line, by the header, or by the extension."""
    if declared := SEPARATOR_LINE.match(text):
        return declared[1]
    for line in text[:10_000].split("\n")[:10]:
        for mark in SEPARATORS:
            with suppress(CardsError):
                if mark in line and any(map(is_header, split_rows(line, mark).rows)):
                    return mark
    return "\t" if suffix == ".tsv" and "\t" in text else None


def _unquoted_separator(lines: list[str]) -> str | None:
    """A tab or a run of signs on nearly every line, unless CSV's own marks are too."""
    sample = [line for line in lines if line.strip()]

    def lines_with(mark: str) -> int:
        return sum(mark in line for line in sample)

    enough = NEARLY_ALL * len(sample)
    if lines_with("\t") >= enough:
        return "\t"
    if any(line.count('"') % 2 and re.search(r'[,;\t]"', line) for line in sample):
        return None  # A quoted cell runs over several lines, and the signs are its text.
    seen = (mark for line in sample for mark in set(SIGNS.findall(line)))
    signs = Counter(mark for mark in seen if mark.strip(";|"))
    mark = max(signs, key=signs.__getitem__, default=None)
    return mark if mark and signs[mark] >= enough > max(map(lines_with, ",;|")) else None


def _is_csv(text: str, separator: str) -> bool:
    """Not if a quotation mark is left open in a file that has a whole card on every line."""
    if separator != "\t":
        return len(separator) == 1
    whole_lines = all("\t" in line for line in text.split("\n") if line.strip())
    return not whole_lines or is_well_quoted(text, separator)
