"""Small two-class trees with counts at their leaves, for the pruning problems."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any

from quiz.document.blocks import Sketch
from quiz.problem.draw import Draw

VERDICTS = ("prune", "keep")


@dataclass
class Subtree:
    training: list[int]
    validation: list[int] = field(default_factory=lambda: [0, 0])
    test: str = ""
    branches: dict[str, "Subtree"] = field(default_factory=dict)

    @property
    def label(self) -> int:
        return self.training.index(max(self.training))

    @property
    def training_errors(self) -> int:
        return min(self.training)

    @property
    def validation_errors(self) -> int:
        return self.validation[1 - self.label]

    def walk(self) -> Iterator["Subtree"]:
        """Children before their parent, which is the order of pruning."""
        for child in self.branches.values():
            yield from child.walk()
        yield self

    @property
    def leaves(self) -> list["Subtree"]:
        return [node for node in self.walk() if not node.branches]

    @property
    def inner(self) -> list["Subtree"]:
        return [node for node in self.walk() if node.branches]

    def sketch(self, classes: Sequence[str], note: Callable[["Subtree"], str]) -> Sketch:
        below = [(value, child.sketch(classes, note)) for value, child in self.branches.items()]
        return Sketch(self.test or classes[self.label], below, note(self))

    def given(self) -> dict[str, Any]:
        if self.branches:
            return {"test": self.test, "branches": {v: c.given() for v, c in self.branches.items()}}
        held_out = {"validation": self.validation} if any(self.validation) else {}
        return {"training": self.training, **held_out}


def joined(test: str, values: Sequence[str], children: Sequence[Subtree]) -> Subtree:
    training = [sum(child.training[label] for child in children) for label in (0, 1)]
    validation = [sum(child.validation[label] for child in children) for label in (0, 1)]
    return Subtree(training, validation, test, dict(zip(values, children, strict=True)))


def stump(draw: Draw, test: str, values: Sequence[str], sizes: Sequence[int]) -> Subtree:
    """One split whose first leaves favour the first class, and whose last favour the second."""
    turn = draw.randint(1, len(values) - 1)
    leaves = []
    for place, size in enumerate(sizes):
        errors = draw.randint(0, (size - 1) // 2)
        leaves.append(Subtree([size - errors, errors] if place < turn else [errors, size - errors]))
    node = joined(test, values, leaves)
    draw.require(len(set(node.training)) == 2)
    return node


def one_split(draw: Draw, widths: Sequence[int], least: int, most: int) -> Subtree:
    ((test, values),) = draw.features(1, widths).items()
    return stump(draw, test, values, [draw.randint(least, most) for _ in values])


def two_levels(draw: Draw, rows: int) -> Subtree:
    """A two-way root with a different test under each branch."""
    ((root, sides),) = draw.features(1, (2,)).items()
    lower = [feature for feature in draw.features(3).items() if feature[0] != root][:2]
    sizes = iter(draw.sizes(rows, sum(len(values) for _, values in lower), 4))
    children = [stump(draw, test, values, [next(sizes) for _ in values]) for test, values in lower]
    children.sort(key=lambda child: child.training[1] / sum(child.training))
    tree = joined(root, sides, children)
    draw.require(len(set(tree.training)) == 2)
    return tree


def pair(counts: Sequence[int]) -> str:
    return ":".join(map(str, counts))


def verdict(leaf: float, subtree: float) -> str:
    """A tie goes to the simpler tree."""
    return "prune" if leaf <= subtree + 1e-9 else "keep"
