"""A fitted tree's nodes, tests and leaves, in words."""

import math
from collections import deque
from collections.abc import Iterator, Sequence
from itertools import pairwise

from engine.estimators.tree_learner import TreeLearner
from engine.fast.flat_tree import Tests, Tree, majority
from quiz.document.blocks import Sketch
from quiz.document.numbers import counted, readable, trimmed
from quiz.tables.dates import date_text

MAX_STEPS_NAMED = 6


class Named:
    def __init__(self, model: TreeLearner, tree: Tree | None = None) -> None:
        self.model = model
        self.tree = tree or model.tree_
        self.features = model.search_.data.features
        self.classes = model.data_.classes
        self.predictions = self.tree.predictions()

    def value_name(self, column: int, code: float) -> str:
        value = (self.features[column].values or ())[int(code)]
        return readable(value) if isinstance(value, float) else str(value)

    def number(self, column: int, value: float) -> str:
        return date_text(value) if column in self.model.data_.dates else readable(value)

    def cell(self, column: int, value: float) -> str:
        if math.isnan(value):
            return "?"
        if self.features[column].values is None:
            return self.number(column, value)
        return self.value_name(column, value) if value >= 0 else "(new)"

    def outcome(self, y: float) -> str:
        return readable(y, 6) if self.classes is None else str(self.classes[int(y)])

    def label(self, node: int) -> str:
        shares = self.predictions[node]
        return self.outcome(float(shares[0] if self.classes is None else majority(shares)))

    def tally(self, counts: Sequence[float]) -> str:
        pairs = zip(counts, self.classes or (), strict=True)
        return ", ".join(f"{trimmed(n, 2)} {label}" for n, label in pairs if n > 0.005) or "no rows"

    def note(self, node: int) -> str:
        """The rows at a node, and at a leaf how many of them it gets wrong."""
        weight = float(self.tree.weight[node])
        wrong = 0 if self.classes is None else weight - float(self.tree.value[node].max())
        rows = f"{trimmed(weight, 2)} row{'s' * (weight != 1)}"
        return (
            f"{rows}, {trimmed(wrong, 2)} wrong"
            if wrong > 0.005 and self.tree.is_leaf(node)
            else rows
        )

    def feature(self, node: int) -> str:
        return self.features[int(self.tree.tests.feature[node])].name

    def edge(self, node: int, branch: int, tests: Tests | None = None) -> str:
        tests = tests or self.tree.tests
        threshold = float(tests.threshold[node])
        if not math.isnan(threshold):
            return f"{'≤>'[branch]} {self.number(int(tests.feature[node]), threshold)}"
        return ", ".join(
            self.value_name(tests.feature[node], code) for code in tests.codes(node, branch)
        )

    def condition(self, node: int, branch: int) -> str:
        edge, tests = self.edge(node, branch), self.tree.tests
        if math.isnan(tests.threshold[node]):
            edge = f"= {edge}" if len(tests.codes(node, branch)) == 1 else f"in {{{edge}}}"
        return f"{self.feature(node)} {edge}"

    def steps(self, node: int) -> list[tuple[int, int]]:
        """Each node above this one, with the branch taken."""
        path = self.tree.path(node)
        return [(a, b - int(self.tree.first_child[a])) for a, b in pairwise(path)]

    def place(self, node: int) -> str:
        steps = self.steps(node)
        named = [self.condition(*step) for step in steps[-MAX_STEPS_NAMED:]]
        return " and ".join((["…"] if len(steps) > len(named) else []) + named) or "the root"

    def sketch(self, most: int | None = None) -> Sketch:
        """The tree, or its top `most` nodes or so, with what lies below them counted."""
        root = Sketch(self.label(0), note=self.note(0))
        waiting, drawn = deque([root]), 1
        while waiting:
            sketch = waiting.popleft()
            node, children = sketch.node, self.tree.children(sketch.node)
            if children and most is not None and node and drawn + len(children) > most:
                sketch.label = f"… {counted(len(self.tree.leaves(node)), 'leaf', 'leaves')}"
            elif children:
                sketch.label = self.feature(node)
                for branch, child in enumerate(children[:most]):
                    below = Sketch(self.label(child), note=self.note(child), node=child)
                    sketch.branches.append((self.edge(node, branch), below))
                    waiting.append(below)
                if hidden := len(children) - len(sketch.branches):
                    sketch.branches.append(("…", Sketch(f"{hidden:,} more", node=node)))
                drawn += len(children)
        return root

    def rules(self) -> Iterator[tuple[list[str], int]]:
        """Each leaf's conditions. A later test of a feature replaces the one that it narrows."""
        stack: list[tuple[int, dict[tuple[str, int], str]]] = [(0, {})]
        while stack:
            node, conditions = stack.pop()
            if self.tree.is_leaf(node):
                yield list(conditions.values()), node
            numeric = not math.isnan(self.tree.tests.threshold[node])
            for branch, child in reversed(list(enumerate(self.tree.children(node)))):
                key = (self.feature(node), branch if numeric else -1)
                stack.append((child, conditions | {key: self.condition(node, branch)}))
