"""Why a column with many values flatters the gain, and how far gain ratio helps."""

import math
from dataclasses import replace

from engine import splits
from engine.textbook.examples import Examples
from engine.textbook.learn import winners
from quiz.document.numbers import fixed, listed
from quiz.exercises.option_names import BY_GAIN_RATIO
from quiz.exercises.splits._compare_splits import announce, feature_gains, score_steps
from quiz.exercises.splits._draw_node import presented
from quiz.exercises.winners import clear_winners, leader
from quiz.problem.examples import summary
from quiz.problem.kit import ENTROPY, Choice, Draw, Mistake, Problem, Working, numeric
from quiz.working.splits import impurity_step


def make(draw: Draw) -> Problem:
    """Level 1 scores an identifier. Then it, or a column nearly as fine, meets two real ones."""
    sample = draw.table(
        draw.sizes(draw.choice((8, 10, 12)), 2, 3),
        draw.features(2),
        draw.uniform(0.1, 1),
        counts_only=draw.level == 1,
    )
    draw.require(sample.is_mixed, "its rows all have one class")
    if draw.level == 1:
        return _identifier_alone(draw, sample)
    name = "ID" if draw.level == 2 else "Batch"
    draw.require(
        name not in sample.rows[0] and all(len(sample.branches(f)) > 1 for f in sample.features)
    )
    codes = [f"{name[0]}{1 + (n if draw.level == 2 else n // 2)}" for n in range(len(sample.rows))]
    rows = [{name: code} | row for code, row in zip(codes, sample.rows, strict=True)]
    sample = replace(sample, values={name: list(dict.fromkeys(codes))} | sample.values, rows=rows)
    node = presented(sample, sample.features, as_rows=True)
    gains = feature_gains(node, ENTROPY)
    by_gain = winners(gains)
    best = clear_winners(
        draw, {f: splits.gain_ratio(list(sample.branches(f).values())) or 0 for f in gains}
    )
    draw.prefer(by_gain == [name] and (best == [name]) == (draw.settled(range(4)) == 0))
    working = Working()
    steps = score_steps(working, sample, node.features, ENTROPY, ratio=True)
    working.say(
        "Choose", f"By plain gain, {listed(by_gain)} would win. {announce(best, 'gain ratio')}"
    )
    meaning = "Gain ratio charges a column for its many branches, which is enough to stop it here."
    if name in best:
        meaning = (
            "Gain ratio only reduces the bias: against weak features, a fine column still wins."
        )
    prompt = node.prompt("Which column has the highest gain ratio, with one branch per value?")
    answer = Choice(node.features, best[0], best, BY_GAIN_RATIO)
    idea = "Tiny branches are pure by accident. See what the split information charges for them."
    mistakes = [Mistake("gain-winner-for-ratio", by_gain[0])]
    return Problem(prompt, node.given, working, answer, idea, meaning, mistakes, leader(steps))


def _identifier_alone(draw: Draw, sample: Examples) -> Problem:
    if not draw.own:
        sample = draw.table(draw.sizes(draw.randint(6, 40), 2, 2), {})
    size, working = len(sample.rows), Working()
    parent = impurity_step(working, "Parent", "S", sample.counts, ENTROPY)
    gain = working.add(
        "Gain",
        "Gain(ID)",
        f"{parent} − 0",
        parent.value,
        formula="Every branch is one row, and so is pure.",
    )
    bits = working.add(
        "Split info",
        "SI(ID)",
        f"log₂({size})",
        math.log2(size),
        formula="n equal branches give log₂ n.",
    )
    slips = [
        Mistake("plain-gain", gain.value),
        Mistake("split-information-given", bits.value),
        Mistake("divided-by-branches", gain.value / size),
    ]
    working.add(
        "Ratio",
        "Ratio(ID)",
        f"{gain} / {bits}",
        gain.value / bits.value,
        formula="gain / split information",
        mistakes=slips,
    )
    question = (
        "A column ID has a different value in every row. "
        "What is its gain ratio? Use log₂, and give 3 decimals."
    )
    return numeric(
        [f"There are {summary(sample)} {question}"],
        {"target": sample.target, "counts": sample.counts},
        working,
        "Ask how mixed a branch of one row can be, and how finely ID divides the rows.",
        f"Its plain gain, {fixed(gain.value)}, is the most possible, yet it predicts nothing "
        "for a new row.",
    )
