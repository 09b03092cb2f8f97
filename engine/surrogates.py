"""CART's answer to gaps: ask another question that usually sends rows the same way."""

from typing import NamedTuple

import numpy as np

from engine.cases import NO_BRANCH, Cases
from engine.data import Data
from engine.grow import tests_of
from engine.impurity import Array, error_rate
from engine.lineup import Ranks
from engine.rule import NO_SPLIT, Rule
from engine.search import Search
from engine.targets import Classes
from engine.tree import Tests


class Surrogate(NamedTuple):
    test: Tests  # of one node
    flipped: bool
    agreement: float

    def branch(self, X: Array, rows: Array) -> Array:
        branch = self.test.branch(np.zeros(len(rows), np.intp), X[rows, self.test.feature[0]])
        return np.where(branch == NO_BRANCH, NO_BRANCH, branch ^ self.flipped)


def find_surrogates(
    data: Data, ranks: Ranks, rows: Array, branch: Array, primary: int, most: int
) -> list[Surrogate]:
    """The best stand-ins for a test, given the branch that it sent these rows down.

    That is a tree problem of its own: predict the branch with as few errors as possible.
    """
    y = np.zeros(len(data), np.uint8)
    y[rows] = branch
    search = Search(data, Classes(y, 2, error_rate), Rule(multiway=False, min_leaf=2), ranks)
    cases = Cases.of(rows)
    found = search.candidates(cases, search.target.summarise(cases), search.every_column)
    larger_side = max(branch.mean(), 1 - branch.mean())
    surrogates = []
    for column in (found.gain[:, 0] > NO_SPLIT).nonzero()[0]:
        if column != primary:
            test = tests_of(search, cases, found, np.array([column]), np.array([True]))
            sent = Surrogate(test, False, 0).branch(data.X, rows)
            same, opposite = (float(np.mean(sent == side)) for side in (branch, 1 - branch))
            if max(same, opposite) > larger_side + 1e-10:
                surrogates.append(Surrogate(test, opposite > same, max(same, opposite)))
    return sorted(surrogates, key=lambda surrogate: -surrogate.agreement)[:most]


def ask_surrogates(surrogates: list[Surrogate], X: Array, rows: Array) -> Array:
    """Each row follows the first surrogate that it has a value for."""
    branch = np.full(len(rows), NO_BRANCH)
    for surrogate in surrogates:
        branch = np.where(branch == NO_BRANCH, surrogate.branch(X, rows), branch)
    return branch
