"""The working from class counts alone, as homework often gives them: 2,3/4,0/3,2."""

import re
from typing import Any

from rich.text import Text

from engine import splits
from engine.chi_square import chi_square
from quiz.document.blocks import Grid, Heading
from quiz.document.numbers import counted, fixed, trimmed
from quiz.errors import Refusal
from quiz.explain.sums import impurity_line, split_lines
from quiz.render.terminal import indented, lay_out
from quiz.working.formulas import ENTROPY, GINI, Measure

MAX_COUNTS = 2000
COUNT = re.compile(r"\d{1,12}(\.\d{1,12})?", re.ASCII)


def read_counts(text: str) -> list[list[float]]:
    branches = [
        re.findall(r"[^,\s()\[\]]+", part) for part in re.split(r"[/;|]", text.strip(" /;|"))
    ]
    for word in (word for branch in branches for word in branch):
        if not COUNT.fullmatch(word):
            raise Refusal(f"'{word[:20]}' is not a count; write them as in 2,3/4,0/3,2")
    if len({len(branch) for branch in branches}) > 1:
        raise Refusal("every branch needs a count for each class, as in 2,3/4,0/3,2")
    if len(branches) * len(branches[0]) > MAX_COUNTS:
        raise Refusal(f"at most {MAX_COUNTS:,} counts can be worked")
    counts = [[float(word) for word in branch] for branch in branches]
    if not any(map(any, counts)):
        raise Refusal("there are no rows to count; write the counts as in 2,3/4,0/3,2")
    return counts


def counts_json(branches: list[list[float]]) -> dict[str, Any]:
    parent = [sum(column) for column in zip(*branches, strict=True)]
    return {
        "counts": branches,
        "entropy": float(ENTROPY.of(parent)),
        "gini": float(GINI.of(parent)),
        "remainder": splits.remainder(branches),
        "gain": splits.gain(branches),
        "weighted_gini": splits.remainder(branches, GINI.of),
        "gini_gain": splits.gain(branches, GINI.of),
        "split_information": splits.split_information(branches),
        "gain_ratio": splits.gain_ratio(branches),
    }


def counts_lines(
    branches: list[list[float]], width: int, measures: tuple[Measure, ...] = (ENTROPY, GINI)
) -> list[Text]:
    parent = [sum(column) for column in zip(*branches, strict=True)]
    named = {f"branch {number}": counts for number, counts in enumerate(branches, 1)}
    values, is_split = counts_json(branches), len(branches) > 1
    shown = ["entropy", "gini"] + (["gain", "gain_ratio", "gini_gain"] if is_split else [])
    results = ["undefined" if values[key] is None else fixed(values[key]) for key in shown]
    rows = [
        [name, *map(trimmed, counts)]
        for name, counts in ((named if is_split else {}) | {"S": parent}).items()
    ]
    header = ["", *(f"class {number + 1}" for number in range(len(parent)))]
    titles = [key.replace("_", " ").replace("gini", "Gini") for key in shown]
    lines = lay_out([Grid(header, rows), Grid(titles, [results])], width)
    for measure in measures:
        lines += [
            Text(),
            *lay_out([Heading(f"{measure.name.capitalize()}: {measure.formula}")], width),
        ]
        lines += indented(impurity_line("S", parent, measure, width - 2), "  ")
        if is_split:
            lines += split_lines(named, measure, width, ratio=measure is ENTROPY)
    if (test := chi_square(branches)).freedom:
        freedom = counted(test.freedom, "degree")
        verdict = (
            f"χ² = {fixed(test.statistic)} on {freedom} of freedom; p = {fixed(test.p_value)}."
        )
        lines += [Text(), *lay_out([verdict], width)]
    return lines
