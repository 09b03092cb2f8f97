"""The working that compares several two-way splits of one column."""

from engine import splits
from engine.textbook.examples import Examples
from engine.textbook.questions import Question
from quiz.marking.tree_words import edges
from quiz.problem.kit import Mistake, Step, Working
from quiz.working.formulas import Measure
from quiz.working.splits import impurity_step, remainder_steps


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
