"""Dates as people type them."""

import re
from datetime import date, datetime, timedelta

from dateutil import parser

from cards.exam_plan.strategy import FURTHEST_EXAM
from cards.fileio.errors import CardsError
from cards.fileio.text import printable

JUST_GONE = timedelta(days=90)  # a date without a year this far back is past, not next year's
NAMED = {"today": 0, "tomorrow": 1, "day after tomorrow": 2, "yesterday": -1}
COUNTS = {"a": 1, "one": 1, "two": 2, "three": 3, "four": 4, "five": 5, "six": 6, "ten": 10}
UNITS = {"d": 1, "day": 1, "w": 7, "week": 7, "fortnight": 14, "month": 30}
SPAN = rf"(?:in |\+)?(\d{{1,4}}|{'|'.join(COUNTS)}) ?({'|'.join(UNITS)})s?|\+(\d{{1,4}})"
EXAMPLES = "try 2027-03-15, 15 March, Friday or in 2 weeks"


def read_date(text: str, today: date) -> date:
    """A date from today on. Anything ambiguous or past is refused with the reason."""
    typed = printable(text[:100]).lower()
    words = " ".join(word for word in typed.split() if word not in ("the", "on"))
    day = _relative(words, today) or _absolute(words, today)
    if day < today:
        raise CardsError(f"{spelt(day)} is in the past")
    if (day - today).days > FURTHEST_EXAM:
        raise CardsError(f"{spelt(day)} is more than two years away")
    return day


def spelt(day: date) -> str:
    return f"{day:%A} {day.day} {day:%B} {day.year}"


def _relative(words: str, today: date) -> date | None:
    if words in NAMED:
        return today + timedelta(days=NAMED[words])
    if span := re.fullmatch(SPAN, words):
        count = span[1] or span[3]
        return today + timedelta(days=(COUNTS.get(count) or int(count)) * UNITS[span[2] or "d"])
    which, _, name = words.rpartition(" ")
    if which in ("", "this", "next") and (weekday := parser.parserinfo().weekday(name)) is not None:
        day = today + timedelta(days=(weekday - today.weekday()) % 7 or 7)
        if weekday == today.weekday() and which != "next":
            raise _ambiguous(words, today, day)
        if which == "next" and weekday > today.weekday():
            raise _ambiguous(words, day, day + timedelta(days=7))
        return day
    return None


def _absolute(words: str, today: date) -> date:
    words = re.sub(r"^(\d\d?)\.(\d\d?)\.?$", r"\1/\2", words)
    year_first = re.match(r"\d{4}", words) is not None
    readings = set()
    for day_first in (False,) if year_first else (True, False):
        try:
            # With two different defaults, a part that was not typed comes out differently.
            one, other = (
                parser.parse(words, dayfirst=day_first, default=default, ignoretz=True).date()
                for default in (datetime(2000, 1, 1), datetime(2004, 3, 17))
            )
        except (ValueError, ArithmeticError):
            continue
        if (one.month, one.day) != (other.month, other.day):
            raise CardsError(f"'{words}' needs both a day and a month; {EXAMPLES}")
        readings.add(one if one.year == other.year else _coming(one, today))
    if not readings:
        raise CardsError(f"'{words}' is not a date; {EXAMPLES}")
    if len(readings) > 1:
        raise _ambiguous(words, *sorted(readings))
    (day,) = readings
    named = [parser.parserinfo().weekday(word) for word in re.findall("[a-z]+", words)]
    if any(weekday not in (None, day.weekday()) for weekday in named):
        raise CardsError(f"'{words}' has the wrong weekday: that date is {spelt(day)}")
    return day


def _coming(day: date, today: date) -> date:
    is_leap_day = (day.month, day.day) == (2, 29)
    years = [y for y in range(today.year - 1, today.year + 9) if y % 4 == 0 or not is_leap_day]
    return next(dated for year in years if (dated := day.replace(year=year)) >= today - JUST_GONE)


def _ambiguous(words: str, one: date, other: date) -> CardsError:
    advice = "type the day and the month's name"
    return CardsError(f"'{words}' could be {spelt(one)} or {spelt(other)}; {advice}")
