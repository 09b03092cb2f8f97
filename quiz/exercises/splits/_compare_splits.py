"""The working that compares several splits of one node."""

from engine import splits
from engine.textbook.examples import Examples
from engine.textbook.questions import Question
from quiz.document.numbers import listed
from quiz.exercises.splits._draw_node import DrawnNode
from quiz.marking.tree_words import edges
from quiz.problem.kit import Mistake, Step, Working
from quiz.working.formulas import Measure
from quiz.working.splits import gain_steps, impurity_step, ratio_steps, remainder_steps


def score_steps(
    working: Working, sample: Examples, features: list[str], measure: Measure, ratio: bool = False
) -> dict[str, Step]:
    """Each feature's gain, or its gain ratio, with a branch per value."""
    parent = impurity_step(working, "Parent", "S", sample.counts, measure)
    steps = {}
    for name in features:
        branches = sample.branches(name)
        steps[name] = gain_steps(working, parent, name, branches, measure, label=name)
        if ratio:
            steps[name] = ratio_steps(working, parent, steps[name], name, branches, label=name)
    return steps


def feature_gains(node: DrawnNode, measure: Measure) -> dict[str, float]:
    counts = {name: list(node.sample.branches(name).values()) for name in node.features}
    return {name: splits.gain(counts[name], measure.of) for name in counts}


def announce(best: list[str], score: str) -> str:
    if len(best) > 1:
        return f"{listed(best)} tie for the highest {score}, so any of them is right."
    return f"{best[0]} has the highest {score}."


def two_way_steps(
    working: Working, sample: Examples, names: dict[Question, str], measure: Measure
) -> dict[Question, Step]:
    parent = impurity_step(working, "Parent", "S", sample.counts, measure)
    steps = {}
    for question, name in names.items():
        branches = dict(zip(edges(question), question.counts(sample), strict=True))
        left = remainder_steps(working, name, branches, measure, label=name)
        gain = splits.gain(list(branches.values()), measure.of)
        steps[question] = working.add(name, f"Gain({name})", f"{parent} − {left}", gain)
        steps[question].mistakes = [Mistake("remainder-given", left.value)]
    return steps
