"""Problems on which of several features wins a node."""

import math
from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import TypeVar

from engine import splits
from quiz.document.numbers import fixed, listed
from quiz.exercises.nodes import Node, draw_node, presented
from quiz.exercises.option_names import BY_GAIN_RATIO
from quiz.marking.choices import Choice
from quiz.marking.mistakes import Mistake
from quiz.problem.draw import Draw
from quiz.problem.problem import Problem, numeric
from quiz.problem.sample import Sample
from quiz.working.formulas import ENTROPY, GINI, Measure
from quiz.working.splits import gain_steps, impurity_step, ratio_steps
from quiz.working.steps import Step, Working

T = TypeVar("T")

TIE = 1e-9
CLEAR_LEAD = 0.015  # more than rounding by hand can overturn


def winners(scores: Mapping[T, float]) -> list[T]:
    return [name for name, score in scores.items() if score > max(scores.values()) - TIE]


def clear_winners(draw: Draw, scores: Mapping[T, float]) -> list[T]:
    """Those that tie for the highest score, in a draw where the rest are plainly behind."""
    best = winners(scores)
    behind = [score for name, score in scores.items() if name not in best]
    draw.prefer(behind and max(behind) < scores[best[0]] - CLEAR_LEAD)
    return best


def leader(steps: Mapping[T, Step]) -> Callable[[Mapping[str, float]], T]:
    """Who would win on a learner's own values for these steps."""
    return lambda results: max(steps, key=lambda name: results[str(steps[name])])


def score_steps(
    working: Working, sample: Sample, features: list[str], measure: Measure, *, ratio: bool = False
) -> dict[str, Step]:
    parent = impurity_step(working, "Parent", "S", sample.counts, measure)
    steps = {}
    for name in features:
        branches = sample.branches(name)
        steps[name] = gain_steps(working, parent, name, branches, measure, label=name)
        if ratio:
            steps[name] = ratio_steps(working, parent, steps[name], name, branches, label=name)
    return steps


def best_feature(draw: Draw) -> Problem:
    measure, node = draw.settled((ENTROPY, ENTROPY, GINI)), draw_node(draw, asked=3)
    scores = _gains(node, measure)
    best = clear_winners(draw, scores)
    draw.prefer(draw.special or len(best) == 1)
    working = node.working()
    steps = score_steps(working, node.sample, node.features, measure)
    working.say("Choose", _verdict(best, measure.gain_name))
    mistakes = [Mistake("lowest-gain", min(scores, key=scores.__getitem__))]
    who = "ID3" if measure is ENTROPY else "the course's CART (ID3 with Gini gain)"
    return Problem(
        [
            f"{node.opening} Which feature does {who} split on here, with one branch per value?",
            node.table,
        ],
        node.given | {"measure": measure.name},
        working,
        Choice(node.features, best[0], best),
        f"Work out each feature's {measure.gain_name} on the rows at this node, and compare.",
        "The parent is the same for all, so the highest gain is also the lowest remainder.",
        mistakes,
        leader(steps),
    )


def id_trap(draw: Draw) -> Problem:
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
    gains = _gains(node, ENTROPY)
    best = clear_winners(
        draw, {f: splits.gain_ratio(list(sample.branches(f).values())) or 0 for f in gains}
    )
    draw.prefer(winners(gains) == [name] and (best == [name]) == (draw.settled(range(4)) == 0))
    working = Working()
    steps = score_steps(working, sample, node.features, ENTROPY, ratio=True)
    working.say(
        "Choose",
        f"By plain gain, {listed(winners(gains))} would win. {_verdict(best, 'gain ratio')}",
    )
    meaning = "Gain ratio charges a column for its many branches, which is enough to stop it here."
    if name in best:
        meaning = (
            "Gain ratio only reduces the bias: against weak features, a fine column still wins."
        )
    return Problem(
        [
            f"{node.opening} Which column has the highest gain ratio, with one branch per value?",
            node.table,
        ],
        node.given,
        working,
        Choice(node.features, best[0], best, BY_GAIN_RATIO),
        "Tiny branches are pure by accident. See what the split information charges for them.",
        meaning,
        [Mistake("gain-winner-for-ratio", winners(gains)[0])],
        leader(steps),
    )


def _identifier_alone(draw: Draw, sample: Sample) -> Problem:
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
        [f"There are {sample.summary()} {question}"],
        {"target": sample.target, "counts": sample.counts},
        working,
        "Ask how mixed a branch of one row can be, and how finely ID divides the rows.",
        f"Its plain gain, {fixed(gain.value)}, is the most possible, yet it predicts nothing "
        "for a new row.",
    )


def _gains(node: Node, measure: Measure) -> dict[str, float]:
    return {
        name: splits.gain(list(node.sample.branches(name).values()), measure.of)
        for name in node.features
    }


def _verdict(best: list[str], score: str) -> str:
    if len(best) > 1:
        return f"{listed(best)} tie for the highest {score}, so any of them is right."
    return f"{best[0]} has the highest {score}."
