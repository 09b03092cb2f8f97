"""Finding a table's bytes, and the reader for their format."""

import sys
from pathlib import Path

from cards.errors import CardsError
from cards.files import MAX_BYTES, decode, printable, read_bytes
from cards.sheets import read_workbook, separator_named, split_rows
from quiz.errors import Refusal, message_of
from quiz.garbage import without_collector
from quiz.tables.bundled import BUNDLED, FOLDER
from quiz.tables.layout import table_from
from quiz.tables.pasted import sheet_from
from quiz.tables.table import Table
from quiz.tables.weka import is_arff, read_arff

WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")  # xlsx, and the older or locked kind


def read_table(source: str, *, separator: str | None = None) -> Table:
    """The table in a file, on standard input (`-`), or bundled under this name."""
    try:
        name, data = _fetch(source)
    except (CardsError, OSError) as error:
        raise Refusal(message_of(error)) from None
    try:
        with without_collector():
            return _parse(name, data, separator)
    except CardsError as error:
        raise Refusal(f"{name}: {message_of(error)}") from None


def _fetch(source: str) -> tuple[str, bytes]:
    if source == "-":
        data = sys.stdin.buffer.read(MAX_BYTES + 1)
        if len(data) > MAX_BYTES:
            raise Refusal(f"standard input is larger than the limit of {MAX_BYTES // 10**6} MB")
        return "standard input", data
    path = Path(source)
    if source.casefold() in BUNDLED and not path.is_file():
        return source.casefold(), read_bytes(FOLDER / f"{source.casefold()}.csv")
    if not path.exists():
        raise CardsError(f"there is no file '{source}'; bundled tables are {', '.join(BUNDLED)}")
    return printable(path.name), read_bytes(path)


def _parse(name: str, data: bytes, separator: str | None) -> Table:
    if data.startswith(WORKBOOKS):
        return table_from(name, read_workbook(data))
    text = decode(data) if data else ""
    if is_arff(text):
        return read_arff(name, text)
    if separator is None:
        return table_from(name, sheet_from(text))
    return table_from(name, split_rows(text, separator_named(separator)))
