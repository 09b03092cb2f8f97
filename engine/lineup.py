"""Lines each node's cases up by value, so that every split can be scored from running sums."""

import numpy as np

from engine.cases import Cases
from engine.data import Data
from engine.impurity import Array

BLOCK = 50_000  # numbers handled at once: enough to hide numpy's overhead, and still in cache

# Once a large block has been freed, glibc keeps such memory instead of returning it to the system
# after every numpy call. That saves thousands of page faults in a fit, and harms nothing elsewhere.
np.empty(16_000_000, np.uint8)


class Ranks:
    """Each column as small whole numbers in the same order, with gaps last.

    One more column, `blank`, holds only gaps, and so offers no split.
    """

    def __init__(self, data: Data) -> None:
        rows, self.blank = data.X.shape
        self.widths = np.array([len(feature.values or ()) for feature in data.features] + [0])
        self.categorical = np.array([f.values is not None for f in data.features] + [False])
        self.gap = max(rows, int(self.widths.max()))
        self.table = np.full((self.blank + 1, rows), self.gap, np.int32)
        self.has_gaps = False
        step = max(1, BLOCK // rows)
        for start in range(0, self.blank, step):
            columns = np.ascontiguousarray(data.X[:, start : start + step].T)
            table = self.table[start : start + len(columns)]
            order = columns.argsort(axis=1) + rows * np.arange(len(columns))[:, None]
            ordered = columns.take(order)
            rises = np.zeros(order.shape, np.int32)
            rises[:, 1:] = ordered[:, 1:] != ordered[:, :-1]
            table.ravel()[order] = rises.cumsum(axis=1, dtype=np.int32)
            coded = self.categorical[start : start + len(columns)]
            gaps = np.isnan(columns)
            table[coded] = np.where(gaps[coded], 0, columns[coded])
            table[gaps] = self.gap
            self.has_gaps |= bool(gaps.any())


class Frontier:
    """The cases of one level, with what every column's lineup needs."""

    def __init__(self, ranks: Ranks, cases: Cases, statistics: Array) -> None:
        self.ranks = ranks
        self.cases = cases
        self.statistics = statistics
        self.sizes = np.bincount(cases.node, minlength=cases.nodes)
        # Sorting one integer that packs node, rank and case beats sorting by three keys.
        self.case_bits, self.rank_bits = len(cases.row).bit_length(), ranks.gap.bit_length()
        if self.case_bits + self.rank_bits + cases.nodes.bit_length() > 63:
            raise ValueError("the table is too large to grow a tree on")
        self.keys = (cases.node << (self.rank_bits + self.case_bits)) | np.arange(len(cases.row))


class Lineup:
    """`columns[slot, node]` names a column to try at a node; one entry may stand for all nodes.

    Each slot and node is a *segment*: that node's cases, sorted by that column. The segments lie
    end to end, so that a few numpy calls serve thousands of nodes.
    """

    def __init__(self, frontier: Frontier, columns: Array) -> None:
        ranks, cases, case_bits = frontier.ranks, frontier.cases, frontier.case_bits
        if columns.shape[1] == 1:
            rank = ranks.table[columns[:, 0]].take(cases.row, axis=1)
        else:
            offsets = (columns * ranks.table.shape[1]).take(cases.node, axis=1)
            rank = ranks.table.take(offsets + cases.row)
        keys = np.left_shift(rank, case_bits, dtype=np.int64)
        keys |= frontier.keys
        keys.sort(axis=1)
        keys = keys.ravel()
        padded = np.zeros(len(keys) + 1, np.int64)  # so that a running sum precedes the first case
        self.case = np.bitwise_and(keys, (1 << case_bits) - 1, out=padded[1:])
        keys >>= case_bits
        self._keys, self._rank_mask = keys, (1 << frontier.rank_bits) - 1

        self.lengths = frontier.sizes[None].repeat(len(columns), axis=0).ravel()
        ends = self.lengths.cumsum()
        self.starts = ends - self.lengths
        self.known_ends = ends
        if ranks.has_gaps or columns.max() == ranks.blank:
            gaps = np.add.reduceat((keys & self._rank_mask) == ranks.gap, self.starts, dtype=int)
            self.known_ends = ends - gaps
        # Where a known value is followed by a different one: the places to cut.
        self.changes = np.empty(len(keys), bool)
        np.not_equal(keys[1:], keys[:-1], out=self.changes[:-1])
        self.changes[ends - 1] = self.changes[self.known_ends - 1] = False

        terms = frontier.statistics.take(padded, axis=1, mode="clip")
        self.running = terms.cumsum(axis=1, dtype=terms.dtype)
        self.known = self.between(self.starts, self.known_ends)

    def between(self, starts: Array, ends: Array) -> Array:
        """The summed statistics of each stretch."""
        sums = self.running.take(ends, axis=1, mode="clip")
        sums -= self.running.take(starts, axis=1, mode="clip")
        return sums

    def rank(self, places: Array) -> Array:
        rank: Array = self._keys.take(places) & self._rank_mask
        return rank

    def segment_of(self, places: Array) -> Array:
        return np.arange(len(self.starts)).repeat(self.lengths).take(places)
