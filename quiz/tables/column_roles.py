"""What a column is for, when nobody has said: naming rows, remarks, or a class."""

import re

import numpy as np

from engine.arrays import Array
from quiz.tables.numerals import is_number
from quiz.tables.table import Column

MIN_ROWS = 5  # in fewer, values are all distinct by accident
MAX_CLASSES = 10

ID_NAME = re.compile(r"(?i:(.*[\W_])?id|#|no\.?|nr\.?|index|row|s\.?\s?no\.?)|.*[a-z]I[Dd]")
WHO = re.compile(
    r"name|patient|customer|client|student|person|employee|applicant|passenger", re.IGNORECASE
)
COUNTER_NAME = re.compile(r"day|example|instance|sample|case|record|number", re.IGNORECASE)
MEASUREMENT_NAME = re.compile(
    r"[xyz]_?\d*|(.*[\W_])?(age|temp|temperature|hours?|years?|time|size|weight|height|length"
    r"|dose|dosage|price|income|score|level|distance|experience|rooms)([\W_].*)?",
    re.IGNORECASE,
)
REMARKS_NAME = re.compile(r"(note|comment|remark)s?", re.IGNORECASE)
LABEL = re.compile(r"([^\d<>≤≥]+)(\d{1,9})")
BAND = re.compile(r"[<>≤≥].*|\d+\s*(\+|(-|–|\.\.+|…|to)\s*\d+)")


def is_identifier(column: Column, *, first: bool) -> bool:
    """Whether the column only names the rows, so that a split on it would teach nothing."""
    if column.declared is not None or not column.scale.is_plain:
        return False
    named = bool(ID_NAME.fullmatch(column.name)) or (
        first and (column.unnamed or bool(WHO.fullmatch(column.name)))
    )
    if column.numbers is not None:
        leads = first and not MEASUREMENT_NAME.fullmatch(column.name)
        counter = bool(COUNTER_NAME.fullmatch(column.name))
        return _numbers_rows(column.numbers, named, leads or counter)
    values = [cell for cell in column.cells if cell is not None]
    if len(values) < max(2, 0.9 * len(column.cells)) or len(set(values)) < len(values):
        return False
    if named or _labels_in_turn(values):
        return True
    measured = sum(is_number(value) or bool(BAND.fullmatch(value)) for value in values[:100])
    return len(values) >= MIN_ROWS and measured <= len(values[:100]) / 2


def _numbers_rows(numbers: Array, named: bool, placed: bool) -> bool:
    if not (named or placed) or len(numbers) < 2 or (numbers % 1 != 0).any():
        return False
    if named:
        return len(set(numbers.tolist())) == len(numbers)
    counts = numbers[0] in (0, 1) and bool((np.diff(numbers) == 1).all())
    return counts and len(numbers) >= MIN_ROWS


def _labels_in_turn(values: list[str]) -> bool:
    """D1, D2, D3, which are no accident even in a short table."""
    label = LABEL.fullmatch(values[0])
    if label is None or len(values) < 3:
        return False
    return values == [f"{label[1]}{number + 1}" for number in range(len(values))]


def is_remarks(column: Column) -> bool:
    """Free text under such a name. Remarks of Pass or Fail would be a true column."""
    if column.unnamed and column.cells.count(None) > len(column.cells) / 2:
        return True  # written in the margin
    if column.declared is not None or not REMARKS_NAME.fullmatch(column.name):
        return False
    remarks = [cell for cell in column.cells if cell is not None]
    if remarks and column.numbers is not None:
        return False
    return len(remarks) <= len(column.cells) / 2 or len(set(remarks)) in (1, len(remarks))


def are_class_codes(numbers: Array) -> bool:
    """A few whole numbers that repeat, or that count off the classes of a short table."""
    codes = set(numbers.tolist())
    if len(codes) > MAX_CLASSES or any(code % 1 for code in codes):
        return False
    in_turn = max(codes) - min(codes) == len(codes) - 1
    repeated = 2 * len(codes) <= len(numbers) or (in_turn and len(codes) < len(numbers))
    return repeated or codes <= {-1, 0, 1}
