"""A verdict always has a sign as well as a colour."""

from rich.text import Text

from quiz.drawing.layout import hanging
from quiz.marking.verdict import Marking, Verdict

SIGNS = {
    Verdict.CORRECT: ("✓ ", "right"),
    Verdict.CARRIED: ("→ ", "warn"),
    Verdict.CLOSE: ("≈ ", "warn"),
    Verdict.WRONG: ("✗ ", "wrong"),
    Verdict.UNREADABLE: ("? ", "warn"),
}


def marking_lines(marking: Marking, width: int) -> list[Text]:
    return hanging(Text(*SIGNS[marking.verdict]), Text(marking.message), width)
