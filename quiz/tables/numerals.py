"""Numbers as they are written in different countries and programs."""

import re
from collections.abc import Iterable
from math import nan

GAPS = ("", "?")
# These are gaps only among numbers: in text, NA may be North America.
NOT_AVAILABLE = {"na", "n/a", "n.a.", "nan", "<na>", "null", "#n/a", "-", "--", "–", "—", "."}

UNIT = re.compile(r"[$€£¥₹] ?(?=[-\d.])|(?<=\d)\s?(?:[%$€£¥₹kK]|°[CF]?|[kcm]?m|[km]?g|lbs?)$")
RANGE = re.compile(
    r"[<>≤≥]=?\s*\S*\d.*|.*\d\s*\+|.*\d\w?\s*(?:-|–|\.\.+|…|to)\s*\W?\d.*|[(\[].*\d\s*[,;].*[)\]]"
)

_SPACING = "[ '’\u00a0\u2009\u202f]"


def _numeral(point: str, thousands: str) -> re.Pattern[str]:
    grouped = rf"[1-9]\d{{0,2}}(?:(?:[{thousands}]\d\d)*[{thousands}]\d{{3}}|{_SPACING}\d{{3}})+"
    digits = rf"(?:{grouped}|\d+)(?:[{point}]\d*)?|[{point}]\d+"
    return re.compile(rf"[-+−–]?(?:{digits})(?:[eE][-+]?\d+)?|(?i:[-+−]?(?:inf|infinity|∞))")


NUMERALS = {".": _numeral(".", ","), ",": _numeral(",", ".")}
_PLAIN = {"−": "-", "–": "-", "∞": "inf"} | dict.fromkeys(_SPACING)
TO_PLAIN = {
    ".": str.maketrans(_PLAIN | {",": None}),
    ",": str.maketrans(_PLAIN | {".": None, ",": "."}),
}


def number_in(cell: str, point: str = ".") -> float | None:
    """The number, NaN for a gap, or None for text. `point` settles what 1,234 or 1.234 is."""
    for mark in (point, "," if point == "." else "."):
        if NUMERALS[mark].fullmatch(cell):
            return float(cell.translate(TO_PLAIN[mark]))
    return nan if cell in GAPS or cell.casefold() in NOT_AVAILABLE else None


def is_number(cell: str) -> bool:
    bare = without_unit(cell)
    return any(numeral.fullmatch(bare) for numeral in NUMERALS.values())


def without_unit(cell: str) -> str:
    return UNIT.sub("", cell, count=1)


def decimal_point(cells: Iterable[str]) -> str | None:
    """The mark shown to be the decimal point by the first cell that reads only one way."""
    for cell in cells:
        if "," in cell or "." in cell:
            bare = without_unit(cell)
            marks = [mark for mark, numeral in NUMERALS.items() if numeral.fullmatch(bare)]
            if len(marks) == 1:
                return marks[0]
    return None
