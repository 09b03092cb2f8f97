"""A verdict always has a sign as well as a colour."""

from quiz.document.blocks import Item, styled
from quiz.marking.verdict import Marking, Verdict

SIGNS = {
    Verdict.CORRECT: ("✓ ", "right"),
    Verdict.CARRIED: ("→ ", "warn"),
    Verdict.CLOSE: ("≈ ", "warn"),
    Verdict.WRONG: ("✗ ", "wrong"),
    Verdict.UNREADABLE: ("? ", "warn"),
}


def verdict_block(marking: Marking) -> Item:
    return Item(styled(SIGNS[marking.verdict]), marking.message)
