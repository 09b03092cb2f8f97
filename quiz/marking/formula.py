"""Marks a typed formula by trying it on numbers, so that any equivalent form is right."""

import math
import random
import re
from contextlib import suppress
from functools import lru_cache

from quiz.marking.calculator import calculate, letters_in
from quiz.marking.verdict import Marking, Unreadable, Verdict

CELLS = ("TP", "FP", "FN", "TN")
TRIALS = 8


@lru_cache(maxsize=16)
def trials(
    formula: str, any_case: bool, signed: bool = False
) -> list[tuple[dict[str, float], float]]:
    """Values for the formula's letters, each with what the formula then gives.

    Shares suit most formulas of the course. Larger values follow, for such as log(n − 1).
    """
    letters, chance, found = letters_in(formula), random.Random(0), []
    for attempt in range(50 * TRIALS):
        top = 0.95 if attempt < 25 * TRIALS else 20
        values = {name: chance.uniform(0.05, top) for name in (*sorted(letters), *CELLS)}
        if signed:
            values = {name: value * chance.choice((-5, 1)) for name, value in values.items()}
        if letters == {"P", "R"}:  # F1 may equally be written in counts.
            tp, fp, fn, _ = (values[cell] for cell in CELLS)
            values |= {"P": tp / (tp + fp), "R": tp / (tp + fn)}
        elif not letters & set(CELLS):
            values = {name: values[name] for name in sorted(letters)}
        if re.search(r"exp|e ?\^", formula):
            values["e"] = math.e
        if any_case:
            values |= {name.swapcase(): value for name, value in values.items() if len(name) == 1}
        with suppress(Unreadable):
            found.append((values, calculate(formula, values).value))
        if len(found) == TRIALS:
            break
    return found


def read_formula(typed: str, formula: str, *, any_case: bool = False) -> str:
    """With `any_case`, p is also P. That is safe only where the formula's author says so."""
    try:
        (values, _), *_ = trials(formula, any_case)
    except (Unreadable, ValueError):
        raise Unreadable("this card's own formula cannot be worked out; edit the card") from None
    return calculate(typed, values).text


def mark_formula(typed: str, formula: str, *, any_case: bool = False) -> Marking:
    try:
        echo = read_formula(typed, formula, any_case=any_case)
        # Only abs calls for negative values, under which z·√n and √(z²n) would differ.
        tried = trials(formula, any_case, "abs" in f"{typed} {formula}".lower())
        pairs = [(calculate(typed, values).value, right) for values, right in tried]
    except Unreadable as reason:
        return Marking(Verdict.UNREADABLE, f"Not marked: {reason}.")
    if all(math.isclose(given, right, rel_tol=1e-9, abs_tol=1e-12) for given, right in pairs):
        return Marking(Verdict.CORRECT, f"Correct: {echo}", echo)
    return Marking(Verdict.WRONG, f"{echo} is not the same formula.", echo)
