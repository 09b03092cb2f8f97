"""What the learner says about a table, to overrule each guess."""

from typing import NamedTuple


class Options(NamedTuple):
    encoding: str | None = None
    sheet: str | None = None
    separator: str | None = None
    first_line: int | None = None
    last_line: int | None = None
    header: bool | None = None
    all_rows: bool = False
    decimal: str | None = None
    dates: str | None = None  # "dmy" or "mdy"
    case: str | None = None  # "keep" or "merge"
    gaps: str | None = None  # the words for a missing value, with commas between
