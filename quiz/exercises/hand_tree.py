"""A small tree as a learner builds or types it, and whether an algorithm could have grown it."""

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from quiz.document.blocks import Sketch
from quiz.document.numbers import fixed, listed, readable
from quiz.exercises.questions import Method, Question, per_value
from quiz.problem.sample import Sample


@dataclass
class HandTree:
    """A leaf has a label, an inner node a question; a node not yet decided has neither."""

    label: str | None = None
    question: Question | None = None
    children: list["HandTree"] = field(default_factory=list)

    @property
    def leaves(self) -> int:
        return sum(child.leaves for child in self.children) or 1

    def follow(self, row: dict[str, Any]) -> tuple[list[str], str | None]:
        """The conditions on a row's path, and the label at its end."""
        if self.question is None or (branch := self.question.branch(row)) is None:
            return [], self.label
        path, label = self.children[branch].follow(row)
        return [self.question.condition(branch), *path], label

    def sketch(self) -> Sketch:
        if not self.question:
            return Sketch(self.label or " ")
        below = zip(self.question.edges, self.children, strict=True)
        return Sketch(self.question.feature, [(edge, child.sketch()) for edge, child in below])

    def text(self) -> str:
        """As typed: Sky(clear: played, stormy|cloudy: Rainfall(<=9: played, >9: cancelled))."""
        if not (question := self.question):
            return _quoted(self.label or "?")
        edges = ["|".join(map(_quoted, group)) for group in question.groups]
        if question.threshold is not None:
            edges = [sign + readable(question.threshold).replace("−", "-") for sign in ("<=", ">")]
        branches = (
            f"{edge}: {child.text()}" for edge, child in zip(edges, self.children, strict=True)
        )
        return f"{_quoted(question.feature)}({', '.join(branches)})"

    def as_data(self) -> Any:
        if not (question := self.question):
            return self.label
        children = [child.as_data() for child in self.children]
        return question._asdict() | {"children": children}

    def places(self, sample: Sample) -> Iterator["Place"]:
        """Every node with its rows, each before its children."""
        stack = [Place(self, sample, None, ())]
        while stack:
            yield (place := stack.pop())
            if question := place.node.question:
                parts = question.divide(place.sample)
                stack += [
                    Place(child, parts[n], place, (*place.path, question.condition(n)))
                    for n, child in reversed(list(enumerate(place.node.children)))
                ]


class Place(NamedTuple):
    node: HandTree
    sample: Sample
    parent: "Place | None"
    path: tuple[str, ...]

    @property
    def name(self) -> str:
        return " and ".join(self.path) or "the root"

    @property
    def labels(self) -> list[str]:
        """What a leaf here may say: the majority, or the parent's where there are no rows."""
        return self.sample.majorities if self.sample.rows or not self.parent else self.parent.labels


def grown(method: Method, sample: Sample, inherited: str = "", depth: int = 99) -> HandTree:
    """With ties going to the leftmost column and the first class."""
    label = sample.majorities[0] if sample.rows else inherited
    if not (depth and (best := method.best(sample))):
        return HandTree(label)
    return HandTree(
        None, best[0], [grown(method, part, label, depth - 1) for part in best[0].divide(sample)]
    )


def objection(method: Method, place: Place, move: HandTree) -> str | None:
    """Why the algorithm would not do that here, without saying what it would do."""
    sample, best = place.sample, method.best(place.sample)
    if move.question is None:
        if best:
            return "the rows are still mixed and a feature can divide them, so it must split"
        if move.label not in place.labels:
            return (
                "a leaf takes its rows' majority class"
                if sample.rows
                else "an empty branch takes its parent's majority class"
            )
        return None
    if not sample.is_mixed:
        return (
            "the rows all agree, so it is a leaf"
            if sample.rows
            else "no rows come here, so it is a leaf"
        )
    if lost := {
        row[move.question.feature] for row in sample.rows if move.question.branch(row) is None
    }:
        return f"there is no branch for {listed(sorted(lost))}"
    if any(move.question.divides_like(right, sample) for right in best):
        return None
    if not any(move.question.divides_like(legal, sample) for legal in method.questions(sample)):
        return f"{move.question.title} is not a split that {method.name} can make of these rows"
    if any(right.feature == move.question.feature for right in best):
        return f"{move.question.feature} has a better split than that one"
    return f"another feature has a higher {method.score_name} than {move.question.feature}"


def _quoted(name: str) -> str:
    return json.dumps(name, ensure_ascii=False) if re.search(r'[][(){},:;|"→]|->', name) else name


def explained(method: Method, place: Place) -> str:
    """What the algorithm does at a node, and why."""
    sample, labels = place.sample, listed(place.labels, "or")
    if not sample.rows:
        return f"No rows come here, so it is a leaf with its parent's majority: {labels}."
    if not sample.is_mixed:
        return f"The rows all agree, so it is a leaf: {labels}."
    if not (best := method.best(sample)):
        return (
            f"No feature is left to divide the rows, so it is a leaf with the majority: {labels}."
        )
    score = fixed(method.score(sample, best[0]))
    if len(best) > 1:
        return f"A tie: {listed((question.title for question in best), 'or')} may be taken."
    return f"Split on {best[0].title}, whose {method.score_name} of {score} is the highest."


def smallest(sample: Sample, depth: int = 99) -> HandTree:
    """By trying every tree: the fewest errors within that depth, and then the fewest leaves."""
    return _search(sample, depth)[1]


def _search(sample: Sample, depth: int) -> tuple[int, HandTree]:
    counts = sample.counts
    best = len(sample.rows) - max(counts), HandTree(sample.classes[counts.index(max(counts))])
    for feature in sample.features if best[0] and depth else ():
        question = per_value(sample, feature)
        parts = question.divide(sample)
        if all(part.rows for part in parts):
            errors, children = zip(*(_search(part, depth - 1) for part in parts), strict=True)
            tree = HandTree(None, question, list(children))
            if (sum(errors), tree.leaves) < (best[0], best[1].leaves):
                best = sum(errors), tree
    return best
