"""The working from class counts alone, as homework often gives them: 2,3/4,0/3,2."""

import re
from collections.abc import Sequence
from typing import Any

from engine import splits
from engine.chi_square import chi_square
from quiz.document.blocks import Block, Grid, Heading, Note
from quiz.document.numbers import counted, fixed, trimmed
from quiz.errors import Refusal
from quiz.working.formulas import ENTROPY, GINI, Measure
from quiz.working.splits import gain_steps, impurity_step, ratio_steps
from quiz.working.steps import report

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


def counts_blocks(
    branches: list[list[float]], measures: Sequence[Measure] = (ENTROPY, GINI)
) -> list[Block]:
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
    blocks: list[Block] = [Grid(header, rows), Grid(titles, [results])]
    filled = {name: counts for name, counts in named.items() if any(counts)}
    for measure in measures:
        working = report()
        before = impurity_step(working, "Parent" if is_split else "Node", "S", parent, measure)
        if is_split:
            gain = gain_steps(working, before, "split", filled, measure)
            if measure is ENTROPY and values["gain_ratio"] is not None:
                ratio_steps(working, before, gain, "split", filled)
            elif measure is ENTROPY:
                undefined = "Every row takes one branch, so the gain ratio is 0/0: undefined."
                working.say("Ratio", Note(undefined))
        blocks += [Heading(measure.name.capitalize()), *working.stages()]
    if (test := chi_square(branches)).freedom:
        freedom = counted(test.freedom, "degree")
        blocks.append(
            f"χ² = {fixed(test.statistic)} on {freedom} of freedom; p = {fixed(test.p_value)}."
        )
    return blocks
