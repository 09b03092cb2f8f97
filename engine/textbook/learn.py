"""The recursion that ID3, CART and C4.5 share, and the little that tells them apart.

It is Table 3.1 of Mitchell's Machine Learning, and Figure 19.5 of Russell and Norvig's
Artificial Intelligence: A Modern Approach (4th edition). Two rules settle what they leave open:

- A mixed node splits whenever a question divides its rows, even at zero gain. So XOR is learnt.
- Ties go to the leftmost column, the lowest threshold and the first class.
"""

from collections.abc import Mapping
from math import inf
from typing import NamedTuple, TypeVar

from engine import splits
from engine.impurity import Impurity, entropy, gini
from engine.textbook.examples import Examples
from engine.textbook.questions import Question, groupings, per_value, thresholds
from engine.textbook.tree import Node

T = TypeVar("T")

TIE = 1e-9  # scores this close differ only by rounding


def learn(examples: Examples, method: "Method", depth: float = inf, default: str = "") -> Node:
    """Ask the best question, then learn a tree for each of its answers."""
    if not examples.rows:
        return Node(default, tally=examples.tally)
    majority = examples.majorities[0]
    question = method.choose(examples) if examples.is_mixed and depth > 0 else None
    if question is None:
        return Node(majority, tally=examples.tally)
    children = [learn(part, method, depth - 1, majority) for part in question.divide(examples)]
    return Node(majority, question, children, examples.tally)


class Method(NamedTuple):
    """Which questions an algorithm may ask, and how it scores them."""

    name: str
    score_name: str
    impurity: Impurity
    binary: bool = False  # two groups of values, in place of a branch for each
    ratio: bool = False  # divide the gain by the split information

    def questions(self, examples: Examples, feature: str) -> list[Question]:
        """Those on one feature that divide these rows."""
        if feature not in examples.values:
            return thresholds(examples, feature)
        if self.binary:
            return groupings(examples, feature)
        return [per_value(examples, feature)] if len(examples.branches(feature)) > 1 else []

    def finalists(self, examples: Examples, feature: str) -> list[Question]:
        """A feature's best question, or those that tie. Even C4.5 picks these by gain alone."""
        questions = self.questions(examples, feature)
        return winners({q: splits.gain(q.counts(examples), self.impurity) for q in questions})

    def score(self, examples: Examples, question: Question) -> float:
        counts = question.counts(examples)
        if self.ratio:
            return splits.gain_ratio(counts) or 0
        return splits.gain(counts, self.impurity)

    def scores(self, examples: Examples) -> dict[Question, float]:
        """The working at a node: every feature's finalists, with their scores."""
        finalists = [q for feature in examples.columns for q in self.finalists(examples, feature)]
        return {question: self.score(examples, question) for question in finalists}

    def choose(self, examples: Examples) -> Question | None:
        """Each feature puts one question forward, and the highest score wins."""
        offers = [q for feature in examples.columns for q in self.finalists(examples, feature)[:1]]
        return winners({q: self.score(examples, q) for q in offers})[0] if offers else None


ID3 = Method("ID3", "information gain", entropy)  # Quinlan 1986
CART = Method("Breiman's CART", "Gini gain", gini, binary=True)  # Breiman and others 1984
C45 = Method("the textbook's C4.5", "gain ratio", entropy, ratio=True)  # Quinlan 1993


def winners(scores: Mapping[T, float]) -> list[T]:
    """Those that tie for the highest score, in their own order."""
    highest = max(scores.values(), default=0)
    return [name for name, score in scores.items() if score > highest - TIE]
