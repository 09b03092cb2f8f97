"""The words that stand for a missing value."""

import re
from collections.abc import Collection

GAPS = ("", "?")
NOT_AVAILABLE = {"na", "n/a", "n.a.", "nan", "<na>", "null", "#n/a"}
# Among words, a dash may be the negative class.
AMONG_NUMBERS = NOT_AVAILABLE | {"-", "--", "–", "—", "."}


def could_be_gap(cell: str) -> bool:
    return cell in GAPS or cell.casefold() in AMONG_NUMBERS


def gaps_in(cells: Collection[str], told: str | None, *, numeric: bool) -> set[str]:
    """Those of a column's distinct cells that are gaps. `told` is the learner's own list."""
    if told is not None:
        words = {word.strip().casefold() for word in told.split(",")} | {""}
    else:
        words = {*GAPS, *(AMONG_NUMBERS if numeric else NOT_AVAILABLE)}
        codes = [cell for cell in cells if cell != "NA" and re.fullmatch("[A-Z]{2,5}", cell)]
        if set(codes) - {"YES", "NO", "TRUE", "FALSE", "LOW", "HIGH"} and not numeric:
            words.remove("na")  # beside EU and APAC, it is North America
        if not numeric:
            cells = [cell for cell in cells if cell not in ("Na", "Nan")]  # sodium, and a name
    return {cell for cell in cells if cell.casefold() in words}
