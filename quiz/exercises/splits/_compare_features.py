"""The working that compares several features at one node."""

from engine import splits
from engine.textbook.examples import Examples
from quiz.document.numbers import listed
from quiz.exercises.splits._draw_node import DrawnNode
from quiz.problem.kit import Step, Working
from quiz.working.formulas import Measure
from quiz.working.splits import gain_steps, impurity_step, ratio_steps


def score_steps(
    working: Working,
    sample: Examples,
    features: list[str],
    measure: Measure,
    *,
    ratio: bool = False,
) -> dict[str, Step]:
    parent = impurity_step(working, "Parent", "S", sample.counts, measure)
    steps = {}
    for name in features:
        branches = sample.branches(name)
        steps[name] = gain_steps(working, parent, name, branches, measure, label=name)
        if ratio:
            steps[name] = ratio_steps(working, parent, steps[name], name, branches, label=name)
    return steps


def feature_gains(node: DrawnNode, measure: Measure) -> dict[str, float]:
    return {
        name: splits.gain(list(node.sample.branches(name).values()), measure.of)
        for name in node.features
    }


def announce(best: list[str], score: str) -> str:
    if len(best) > 1:
        return f"{listed(best)} tie for the highest {score}, so any of them is right."
    return f"{best[0]} has the highest {score}."
