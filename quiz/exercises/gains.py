"""Problems on how much one split gains."""

from dataclasses import replace
from typing import Any, NamedTuple

from quiz.drawing.blocks import Block
from quiz.exercises.draw import Draw
from quiz.exercises.measures import gain_steps, impurity_step
from quiz.exercises.mistakes import Mistake
from quiz.exercises.problem import Problem, numeric
from quiz.exercises.sample import Sample
from quiz.exercises.working import Working
from quiz.formulas import ENTROPY, GINI, Measure
from quiz.numbers import percent

MULTIWAY = "with one branch per value"


class Split(NamedTuple):
    """A node to be split on one feature, and how the problem presents it."""

    node: Sample
    feature: str
    opening: str
    table: Block
    given: dict[str, Any]
    root: Sample | None = None  # when the node lies lower in the tree

    @property
    def branches(self) -> dict[str, list[int]]:
        return self.node.branches(self.feature)


def gain(draw: Draw) -> Problem:
    return _gain(draw, ENTROPY)


def gini_gain(draw: Draw) -> Problem:
    return _gain(draw, GINI)


def _gain(draw: Draw, measure: Measure) -> Problem:
    split = draw_split(draw)
    working = Working()
    parent = impurity_step(working, "Parent", "S", split.node.counts, measure)
    result = gain_steps(working, parent, split.feature, split.branches, measure)
    if split.root:
        at_root = float(measure.of(split.root.counts))
        parent.mistakes = [*parent.mistakes, Mistake("root-as-parent", at_root)]
        slip = Mistake("root-as-parent", result.value + at_root - parent.value)
        result.mistakes = [*result.mistakes, slip]
    removed = result.value / parent.value
    draw.require(draw.special or 1e-9 < removed < 1 - 1e-9)
    asked = measure.gain_name + (" (the fall in Gini impurity)" if measure is GINI else "")
    question = f"What is the {asked} of splitting on {split.feature}, {MULTIWAY}? {measure.unit}"
    meaning = f"Knowing {split.feature} removes {percent(removed)} of the {measure.name}."
    if removed < 1e-9:
        meaning = "Every branch has the same mix as the parent, so the split tells us nothing."
    return numeric([f"{split.opening} {question}", split.table], split.given, working, "", meaning)


def draw_split(draw: Draw) -> Split:
    """Level 1 gives counts, level 2 rows, and level 3 three classes or a node below the root."""
    if draw.level == 3 and not draw.special and draw.settled((True, False)):
        return _below_the_root(draw)
    classes = 3 if draw.level == 3 else 2
    size = draw.randint(8, 16) if draw.level == 2 else draw.randint(5 * classes, 30)
    if draw.special:
        node = _extreme(draw, classes)
    else:
        node = draw.table(draw.sizes(size, classes, 2), draw.features(1 + (draw.level == 2)))
    feature = draw.choice(node.features)
    given = _given(node, feature)
    if draw.level == 2:
        opening = f"A node holds these {len(node.rows)} {node.things}; the class is {node.target}."
        return Split(node, feature, opening, node.grid(), given | node.given_rows())
    opening = f"{len(node.rows)} {node.things}: {node.tally()}."
    return Split(node, feature, opening, node.counts_grid(feature), given)


def _below_the_root(draw: Draw) -> Split:
    root = draw.table(draw.sizes(draw.randint(14, 18), 2, 4), draw.features(2), noise=0.25)
    first, feature = root.features
    value = draw.choice(root.values[first])
    node = root.where(first, value)
    draw.require(len(node.rows) >= 6 and all(node.counts) and len(node.branches(feature)) > 1)
    opening = (
        f"A tree for {root.target} first splits these {root.things} on {first}. "
        f"Go to the node where {first} = {value}."
    )
    given = _given(node, feature) | root.given_rows() | {"where": {first: value}}
    return Split(node, feature, opening, root.grid(), given, root)


def _extreme(draw: Draw, classes: int) -> Sample:
    """A split that gains nothing, or everything."""
    features = draw.features(1, values=(classes,))
    ((feature, values),) = features.items()
    mix, useless = draw.sizes(draw.randint(classes + 1, 5), classes), draw.settled((True, False))
    blank = draw.table(mix, features)
    rows = []
    for place, value in enumerate(values):
        pure = [draw.randint(3, 8) * (label == place) for label in range(classes)]
        counts = [count * (place % 2 + 1) for count in mix] if useless else pure
        for label, count in zip(blank.classes, counts, strict=True):
            rows += [{feature: value, blank.target: label}] * count
    return replace(blank, rows=draw.sample(rows, len(rows)))


def _given(node: Sample, feature: str) -> dict[str, Any]:
    return {"classes": node.classes, "feature": feature, "branches": node.branches(feature)}
