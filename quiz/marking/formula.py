"""Marks a typed formula by trying it on numbers, so that any equivalent form is right."""

import math
import random
import re

from quiz.marking.calculator import calculate
from quiz.marking.verdict import Marking, Unreadable, Verdict

CELLS = ("TP", "FP", "FN", "TN")
TRIALS = 6


def trial_values(formula: str) -> list[dict[str, float]]:
    """Values between 0 and 1 for the formula's letters, which suit shares and counts alike."""
    bare = re.sub(r"log|ln|sqrt|[TFtf][PNpn]", " ", formula)
    letters = sorted(set(re.findall(r"[A-Za-z]", bare)) - {"x"})
    counts = bool(re.search(r"[TF][PN]", formula, re.IGNORECASE))
    chance, trials = random.Random(0), []
    for _ in range(TRIALS):
        tp, fp, fn, _ = cells = [chance.uniform(0.05, 0.95) for _ in CELLS]
        values = {letter: chance.uniform(0.05, 0.95) for letter in letters}
        if letters == ["P", "R"]:
            # F1 may equally be written in counts.
            values = {"P": tp / (tp + fp), "R": tp / (tp + fn)}
        if counts or letters == ["P", "R"]:
            values |= dict(zip(CELLS, cells, strict=True))
        trials.append(values)
    return trials


def read_formula(typed: str, formula: str) -> str:
    return calculate(typed, trial_values(formula)[0]).text


def mark_formula(typed: str, formula: str) -> Marking:
    try:
        echo = read_formula(typed, formula)
        pairs = [
            (calculate(typed, v).value, calculate(formula, v).value) for v in trial_values(formula)
        ]
    except Unreadable as reason:
        return Marking(Verdict.UNREADABLE, f"Not marked: {reason}.")
    if all(math.isclose(given, right, rel_tol=1e-9, abs_tol=1e-12) for given, right in pairs):
        return Marking(Verdict.CORRECT, f"Correct: {echo}", echo)
    return Marking(Verdict.WRONG, f"{echo} is not the same formula.", echo)
