"""Dates in a table. As in Weka, each is a number of milliseconds since 1970."""

import re
from collections.abc import Collection
from datetime import UTC, datetime, timedelta

EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
FIRST_SHORT_YEAR = 1940  # so 39 is 2039
MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\.?"
TIME = r"(?:[T ,] ?\d\d?:\d\d(?::\d\d(?:\.\d+)?)?(?: ?[ap]m|Z|[-+]\d\d:?\d\d)?)?"
EITHER_ORDER = re.compile(rf"(\d\d?)([-/.])(\d\d?)\2(?:\d{{4}}|\d\d){TIME}", re.IGNORECASE)
ONE_ORDER = re.compile(
    rf"(?:\d{{4}}([-/.])\d\d?\1\d\d?|(?:19|20)\d\d-(?:0\d|1[0-2])"
    rf"|\d\d?(?:st|nd|rd|th|\.)?[- ]{MONTH},?[- ](?:\d{{4}}|\d\d)"
    rf"|{MONTH}[- ](?:\d\d?(?:st|nd|rd|th)?,? )?\d{{4}}){TIME}",
    re.IGNORECASE,
)


def looks_like_date(cell: str) -> bool:
    return bool(ONE_ORDER.fullmatch(cell) or EITHER_ORDER.fullmatch(cell))


def has_short_year(cell: str) -> bool:
    return not re.search(r"\d{4}", cell)


def order_of(cells: Collection[str]) -> str | None:
    """Whether the day or the month comes first; None if the cells do not show it."""
    found = [match for cell in cells if (match := EITHER_ORDER.fullmatch(cell))]
    if any(int(match[1]) > 12 or match[2] == "." for match in found):
        return "dmy"
    if any(int(match[3]) > 12 for match in found):
        return "mdy"
    return None if any(int(match[1]) != int(match[3]) for match in found) else "dmy"


def date_in(cell: str, order: str) -> float | None:
    from dateutil import parser

    either = EITHER_ORDER.fullmatch(cell)
    if not looks_like_date(cell) or (either and int(either[3 if order == "dmy" else 1]) > 12):
        return None
    try:
        day_first = bool(either) and order == "dmy"
        when = parser.parse(cell, default=datetime(1970, 1, 1), dayfirst=day_first)
        if has_short_year(cell):
            when = when.replace(year=FIRST_SHORT_YEAR + (when.year - FIRST_SHORT_YEAR) % 100)
        return milliseconds(when)
    except (ValueError, OverflowError):
        return None


def milliseconds(when: datetime) -> float:
    return (when.replace(tzinfo=when.tzinfo or UTC) - EPOCH) / timedelta(milliseconds=1)


def date_text(number: float) -> str:
    written = (EPOCH + timedelta(milliseconds=number)).replace(tzinfo=None).isoformat(" ")
    return written.removesuffix(":00").removesuffix(" 00:00")
