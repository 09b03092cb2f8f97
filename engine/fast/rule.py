"""What tells one tree algorithm from another. The grower is the same for all of them."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np

from engine.fast.rows_at_nodes import Cases
from engine.fast.targets import Summary
from engine.impurity import Array

if TYPE_CHECKING:
    from engine.fast.flat_tree import Tests
    from engine.fast.split_search import Candidates

NO_SPLIT = -np.inf  # the score of a column that cannot split a node


@dataclass
class Rule:
    """Split every mixed node on the highest score, even when that is zero.

    Scores within `tolerance` tie. A tie goes to the leftmost column and the lowest threshold.
    """

    multiway: bool  # a branch for each category, rather than two groups of them
    by_ratio: bool = False
    fractional: bool = False  # a row with a gap goes down every branch
    max_depth: int | None = None
    min_split: float = 2
    min_leaf: float = 1
    tolerance: float = 1e-11
    resolution: float = 0  # values this close are never separated

    def may_split(self, summary: Summary, depth: int) -> Array:
        least = max(self.min_split, 2 * self.min_leaf) - 1e-6
        allowed: Array = summary.mixed & (summary.weight > least) & (depth != self.max_depth)
        return allowed

    def side_minimum(self, known: Array) -> Array | float:
        """The least weight on each side of a threshold, given the weight with a known value."""
        return self.min_leaf

    def score(self, candidates: "Candidates") -> Array:
        if not self.by_ratio:
            return candidates.gain
        ratio: Array = candidates.gain / np.maximum(candidates.split_information, 1e-12)
        return ratio

    def threshold(self, feature: Array, low: Array, high: Array) -> Array:
        """Midway between the values either side of the cut, unless no float lies there."""
        middle = low / 2 + high / 2
        return np.where(middle < high, middle, low)

    def fill_gaps(self, tests: "Tests", cases: Cases, branch: Array, ids: Array) -> None:
        """A chance to choose a branch for cases that have none. `ids` are the nodes' own."""
