"""Problems on how much one split gains."""

from dataclasses import replace

from engine import splits
from quiz.document.blocks import Grid
from quiz.document.numbers import fixed, percent
from quiz.exercises.nodes import Node, counts_grid, draw_node
from quiz.marking.mistakes import Mistake
from quiz.problem.draw import Draw
from quiz.problem.problem import Problem, numeric
from quiz.problem.sample import Sample
from quiz.working.formulas import ENTROPY, GINI, Measure
from quiz.working.splits import (
    gain_steps,
    impurity_step,
    other_measure,
    ratio_steps,
    remainder_steps,
    wrong_bases,
)
from quiz.working.steps import Step, Working

MULTIWAY = "with one branch per value"
FALL = "Compare the impurity before the split with what is left after it, branch by branch."


def remainder(draw: Draw) -> Problem:
    measure, node = draw.settled((ENTROPY, GINI)), draw_node(draw)
    node.given["measure"] = measure.name
    working = node.working()
    left = remainder_steps(working, node.feature, node.branches, measure)
    before = float(measure.of(node.sample.counts))
    left.mistakes = [
        *left.mistakes,
        Mistake("gain-for-remainder", before - left.value),
        other_measure(splits.remainder, node.branches, measure),
    ]
    if measure is ENTROPY:
        left.mistakes += wrong_bases(left.value)
    asked = f"What is the weighted {measure.name} of the branches after splitting on {node.feature}"
    idea = "Each branch has its own impurity, and a larger branch counts for more."
    meaning = (
        f"Before the split it was {fixed(before)}. The lower the remainder, the better the split."
    )
    return _asking(node, f"{asked}, {MULTIWAY}? {measure.unit}", working, idea, meaning)


def gain(draw: Draw) -> Problem:
    return _gain(draw, ENTROPY)


def gini_gain(draw: Draw) -> Problem:
    return _gain(draw, GINI)


def _gain(draw: Draw, measure: Measure) -> Problem:
    node = draw_node(draw)
    working = node.working()
    parent, result = _parent_and_gain(draw, working, node, measure)
    removed = result.value / parent.value
    draw.prefer(draw.special or 1e-9 < removed < 1 - 1e-9)
    asked = measure.gain_name + (" (the fall in Gini impurity)" if measure is GINI else "")
    question = draw.choice(
        ("What is the {} of splitting on {}, {}?", "Find the {} if it is split on {}, {}.")
    )
    meaning = f"Knowing {node.feature} removes {percent(removed)} of the {measure.name}."
    if removed < 1e-9:
        meaning = "Every branch has the same mix as the parent, so the split tells us nothing."
    return _asking(
        node,
        f"{question.format(asked, node.feature, MULTIWAY)} {measure.unit}",
        working,
        FALL,
        meaning,
    )


def gain_ratio(draw: Draw) -> Problem:
    node = draw_node(draw, values=(2, 3, 4) if draw.level == 1 else (2, 3))
    draw.require(len(node.branches) > 1)
    working = node.working()
    parent, result = _parent_and_gain(draw, working, node, ENTROPY)
    ratio_steps(working, parent, result, node.feature, node.branches)
    question = (
        f"What is the gain ratio of splitting on {node.feature}, {MULTIWAY}? Use log₂, and "
        "give 3 decimals."
    )
    idea = "Find the gain first. Then charge the split for how finely it divides the rows."
    meaning = (
        "The split information depends only on the branches' sizes, and is greatest for "
        "many equal ones."
    )
    return _asking(node, question, working, idea, meaning)


def missing_gain(draw: Draw) -> Problem:
    """Level 1 gives counts, level 2 rows, and level 3 counts of three classes."""
    whole = _with_gaps(draw)
    (feature,) = whole.features
    known = whole.where(feature, *whole.values[feature])
    size, known_size, branches = len(whole.rows), len(known.rows), known.branches(feature)
    draw.require(known_size < size and known.is_mixed, "its categorical columns have no gaps")
    gaps = [a - b for a, b in zip(whole.counts, known.counts, strict=True)]
    counts = counts_grid(known, [feature])
    counts = Grid(counts.header, [*counts.rows, ["?", *gaps]])
    working = Working()
    if draw.level == 2:
        working.say("Count", counts)
    parent = impurity_step(working, "Known rows", "known", known.counts, ENTROPY)
    plain = gain_steps(working, parent, feature, branches, ENTROPY)
    share, everyone = known_size / size, float(ENTROPY.of(whole.counts))
    slips = [
        Mistake("not-scaled-by-known", plain.value),
        Mistake("scaled-by-missing", (1 - share) * plain.value),
        *wrong_bases(share * plain.value),
    ]
    parent.mistakes = [*parent.mistakes, Mistake("parent-with-gaps", everyone)]
    working.add(
        "Scaled",
        "gain",
        f"({known_size}/{size})·{plain}",
        share * plain.value,
        formula="known rows / all rows × gain on the known rows",
        mistakes=slips,
    )
    draw.prefer(plain.value > 1e-9)
    opening = (
        f"Some of these {size} {whole.things} have no value (?) for {feature}; "
        f"the class is {whole.target}."
    )
    question = (
        f"What information gain does C4.5 give {feature}, {MULTIWAY}, once it has allowed for the "
        f"gaps? {ENTROPY.unit}"
    )
    given = {"target": whole.target, "feature": feature, "branches": branches, "gaps": gaps}
    idea = "Rows with a gap say nothing about this feature, and the feature is discounted for them."
    meaning = f"{feature} can help only for the {percent(share)} of rows where it is known."
    return numeric(
        [f"{opening} {question}", whole.grid() if draw.level == 2 else counts],
        given,
        working,
        idea,
        meaning,
    )


def _with_gaps(draw: Draw) -> Sample:
    classes = 3 if draw.level == 3 else 2
    size = draw.randint(10, 14) if draw.level == 2 else draw.randint(6 * classes, 28)
    if draw.own:
        return draw.own.sample(
            draw, list(draw.features(1)), size if draw.level == 2 else None, gaps=True
        )
    sample = draw.table(
        draw.sizes(size, classes, 3), draw.features(1), noise=draw.uniform(0.1, 0.3)
    )
    hidden = draw.sample(range(size), draw.randint(2, size // 3))
    gap = {sample.features[0]: None}
    return replace(
        sample, rows=[row | gap if n in hidden else row for n, row in enumerate(sample.rows)]
    )


def _parent_and_gain(
    draw: Draw, working: Working, node: Node, measure: Measure
) -> tuple[Step, Step]:
    draw.require(node.sample.is_mixed, "its rows all have one class")
    parent = impurity_step(working, "Parent", "S", node.sample.counts, measure)
    result = gain_steps(working, parent, node.feature, node.branches, measure)
    if node.root:
        at_root = float(measure.of(node.root.counts))
        parent.mistakes = [*parent.mistakes, Mistake("root-as-parent", at_root)]
        slip = Mistake("root-as-parent", result.value + at_root - parent.value)
        result.mistakes = [*result.mistakes, slip]
    return parent, result


def _asking(node: Node, question: str, working: Working, idea: str, meaning: str) -> Problem:
    return numeric([f"{node.opening} {question}", node.table], node.given, working, idea, meaning)
