"""Problems on two-way splits: where to cut a number, and how to group categories."""

from dataclasses import replace

from engine import splits
from quiz.document.blocks import Grid
from quiz.document.numbers import listed, readable
from quiz.exercises.nodes import presented
from quiz.exercises.option_names import ONE_SIDE
from quiz.exercises.questions import Question, groupings, thresholds
from quiz.exercises.rivals import clear_winners, leader
from quiz.marking.mistakes import Mistake
from quiz.marking.subsets import Subset
from quiz.marking.threshold import Threshold
from quiz.problem.draw import Draw
from quiz.problem.problem import Problem
from quiz.problem.sample import Sample
from quiz.working.formulas import ENTROPY, GINI, Measure
from quiz.working.splits import impurity_step, weighted_step
from quiz.working.steps import Step, Working


def threshold(draw: Draw) -> Problem:
    """Level 1 gives sorted rows, level 2 unsorted ones, and level 3 three classes."""
    measure, classes = draw.settled((ENTROPY, GINI)), 3 if draw.level == 3 else 2
    sample = draw.measured(draw.sizes(draw.randint(6, 7 + draw.level), classes, 2), {})
    (feature,) = sample.columns
    ordered = replace(sample, rows=sorted(sample.rows, key=lambda row: row[feature]))
    cuts = [cut for cut in thresholds(sample, feature) if _at_a_change(sample, cut)]
    draw.require(cuts, "its numeric column does not vary with the class")
    draw.prefer(3 <= len(cuts) <= 4)
    gains = {cut: cut.gain(sample, measure) for cut in cuts}
    best = [cut.threshold or 0 for cut in clear_winners(draw, gains)]
    working = Working()
    working.say("Sort", ordered.grid())
    where = listed(readable(cut.threshold or 0) for cut in cuts)
    working.say("Cuts", f"The best cut lies where the class changes, so try the midpoints {where}.")
    steps = _two_way_steps(
        working, sample, {cut: f"t = {readable(cut.threshold or 0)}" for cut in cuts}, measure
    )
    working.say("Choose", f"The gain is highest at {listed(map(readable, best), 'or')}.")
    question = (
        f"Which threshold t gives the test {feature} ≤ t the highest {measure.gain_name}? Any t "
        "that splits the rows the same way is right."
    )
    return Problem(
        [
            f"These are {len(sample.rows)} {sample.things}; "
            f"the class is {sample.target}. {question}",
            (ordered if draw.level == 1 else sample).grid(),
        ],
        sample.given_rows() | {"feature": feature, "measure": measure.name},
        working,
        Threshold(sample.column(feature), best[0], best),
        f"Sort the rows by {feature}. "
        "Only cuts between neighbours of different classes can be best.",
        f"{feature} can be cut again lower down, unlike a feature with a branch per value.",
        [Mistake("lowest-gain", min(gains, key=gains.__getitem__).threshold)],
        leader({cut.threshold: step for cut, step in steps.items()}),
    )


def _at_a_change(sample: Sample, cut: Question) -> bool:
    low, high = (part.column(cut.feature) for part in cut.divide(sample))
    return sample.where(cut.feature, max(low), min(high)).is_mixed


def binary_split(draw: Draw) -> Problem:
    """Level 1 gives counts for three values, level 2 rows, and level 3 counts for four."""
    size = draw.randint(10, 14) if draw.level == 2 else draw.randint(14, 28)
    features = draw.features(1, values=(4,) if draw.level == 3 and not draw.own else (3,))
    sample = draw.table(
        draw.sizes(size, 2, 4), features, draw.uniform(0.2, 0.7), counts_only=draw.level != 2
    )
    (feature,) = sample.features
    values = list(sample.branches(feature))
    draw.require(3 <= len(values) <= 4 and sample.is_mixed, "it has no column of 3 or 4 values")
    sample = replace(sample, values={feature: draw.sample(values, len(values))})
    node = presented(sample, [feature], as_rows=draw.level == 2)
    gains = {each: each.gain(sample, GINI) for each in groupings(sample, feature)}
    best = clear_winners(draw, gains)
    working, tried = node.working(), list(gains)
    if len(values) > 3 and len(sample.classes) == 2:
        tried = _in_order(working, sample, feature, tried)
    steps = _two_way_steps(working, sample, {each: _side_name(each) for each in tried}, GINI)
    working.say("Choose", f"The gain is highest for {listed((each.title for each in best), 'or')}.")
    question = (
        f"Breiman's CART splits in two. Which grouping of {feature}'s values has the highest Gini "
        "gain? Name the values of one side; either will do."
    )
    return Problem(
        [f"{node.opening} {question}", node.table],
        node.given,
        working,
        Subset(
            sample.values[feature],
            _side(best[0]),
            [_side(each) for each in best],
            grouping=True,
            wording=ONE_SIDE,
        ),
        "Values with a similar mix of classes belong together. Pool each side's counts.",
        "If a side is still mixed and has several values, CART can split them lower down.",
        [Mistake("lowest-gain", _side(min(gains, key=gains.__getitem__)))],
        leader({_side(each): step for each, step in steps.items()}),
    )


def _in_order(
    working: Working, sample: Sample, feature: str, everything: list[Question]
) -> list[Question]:
    branches = sample.branches(feature)
    order = sorted(branches, key=lambda value: branches[value][0] / sum(branches[value]))
    shares = [f"{branches[value][0]}/{sum(branches[value])}" for value in order]
    working.say(
        "Order",
        "With two classes, the best grouping is a cut in the order of the share of "
        f"{sample.classes[0]}.",
    )
    working.say("Order", Grid(order, [shares]))
    cuts = [set(order[:size]) for size in range(1, len(order))]
    return [each for cut in cuts for each in everything if cut in map(set, each.groups)]


def _side(question: Question) -> frozenset[str]:
    return frozenset(question.smaller_group)


def _side_name(question: Question) -> str:
    return "{" + ", ".join(question.smaller_group) + "}"


def _two_way_steps(
    working: Working, sample: Sample, names: dict[Question, str], measure: Measure
) -> dict[Question, Step]:
    parent = impurity_step(working, "Parent", "S", sample.counts, measure)
    steps = {}
    for question, name in names.items():
        branches = question.branches(sample)
        left = weighted_step(working, name, name, branches, measure, list(branches))
        gain = splits.gain(list(branches.values()), measure.of)
        steps[question] = working.add(
            name,
            f"Gain({name})",
            f"{parent} − {left}",
            gain,
            mistakes=[Mistake("remainder-given", left.value)],
        )
    return steps
