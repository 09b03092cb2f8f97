"""A decision tree, and the ways to walk through it."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from engine.textbook.examples import Examples, Row
from engine.textbook.questions import Question

Path = tuple[tuple[Question, int], ...]  # each question from the root down, and the branch taken


@dataclass
class Node:
    """A leaf predicts its label. An inner node asks a question, and has a child for each answer.

    An inner node's label, if it has one, is what it would predict as a leaf.
    """

    label: str | None = None
    question: Question | None = None
    children: list["Node"] = field(default_factory=list)
    tally: dict[str, int] = field(default_factory=dict)  # its rows of each class

    @property
    def feature(self) -> str:
        return self.question.feature if self.question else ""

    @property
    def counts(self) -> list[int]:
        return list(self.tally.values())

    @property
    def errors(self) -> int:
        """How many of its rows it would get wrong as a leaf."""
        return self.rows_other_than(self.label)

    def rows_other_than(self, label: str | None) -> int:
        return sum(count for other, count in self.tally.items() if other != label)

    @property
    def leaves(self) -> list["Node"]:
        return [leaf for child in self.children for leaf in child.leaves] or [self]

    def follow(self, row: Row) -> tuple[Path, str | None]:
        """A row's path, and the label at its end."""
        if self.question is None or (branch := self.question.branch(row)) is None:
            return (), self.label
        path, label = self.children[branch].follow(row)
        return ((self.question, branch), *path), label

    def predict(self, row: Row) -> str | None:
        return self.follow(row)[1]

    def places(self, examples: Examples) -> Iterator["Place"]:
        """Every node with the examples that reach it, each before its children."""
        return Place(self, examples).walk()


class Place(NamedTuple):
    """A node, as seen by the examples that reach it."""

    node: Node
    examples: Examples
    parent: "Place | None" = None
    path: Path = ()

    @property
    def labels(self) -> list[str]:
        """What a leaf here may say: the majority, or the parent's where there are no rows."""
        if self.parent and not self.examples.rows:
            return self.parent.labels
        return self.examples.majorities

    def walk(self) -> Iterator["Place"]:
        yield self
        if question := self.node.question:
            for branch, part in enumerate(question.divide(self.examples)):
                path = (*self.path, (question, branch))
                yield from Place(self.node.children[branch], part, self, path).walk()
