"""Lines each node's cases up by value, so that every split can be scored from running sums."""

import numpy as np

from engine.cases import Cases
from engine.data import Data
from engine.impurity import Array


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
        columns = np.ascontiguousarray(data.X.T)
        numeric = (~self.categorical[:-1]).nonzero()[0]
        order = columns[numeric].argsort(axis=1) + rows * numeric[:, None]
        ordered = columns.take(order)
        rises = np.zeros(order.shape, np.int32)
        rises[:, 1:] = ordered[:, 1:] != ordered[:, :-1]
        self.table.ravel()[order] = rises.cumsum(axis=1, dtype=np.int32)
        self.table[self.categorical] = np.nan_to_num(columns[self.categorical[:-1]])
        gaps = np.isnan(columns)
        self.table[:-1][gaps] = self.gap
        self.has_gaps = bool(gaps.any())


class Lineup:
    """`columns[slot, node]` names a column to try at a node; one entry may stand for all nodes.

    Each slot and node is a *segment*: that node's cases, sorted by that column. The segments lie
    end to end, so that a few numpy calls serve thousands of nodes.
    """

    def __init__(self, ranks: Ranks, cases: Cases, statistics: Array, columns: Array) -> None:
        count, slots = len(cases.row), len(columns)
        case_bits, rank_bits = count.bit_length(), ranks.gap.bit_length()
        if case_bits + rank_bits + cases.nodes.bit_length() > 63:
            raise ValueError("the table is too large to grow a tree on")
        if columns.shape[1] == 1:
            rank = ranks.table[columns[:, 0]].take(cases.row, axis=1)
        else:
            rank = ranks.table.take(
                (columns * ranks.table.shape[1]).take(cases.node, axis=1) + cases.row
            )
        # Sorting one packed integer is several times faster than sorting by three keys.
        keys = np.left_shift(rank, case_bits, dtype=np.int64)
        keys |= (cases.node << (rank_bits + case_bits)) | np.arange(count)
        keys.sort(axis=1)
        keys = keys.ravel()
        self.case = keys & ((1 << case_bits) - 1)
        keys >>= case_bits
        self._keys, self._rank_mask = keys, (1 << rank_bits) - 1

        self.lengths = np.tile(np.bincount(cases.node, minlength=cases.nodes), slots)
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

        self.running = np.zeros((len(statistics), len(keys) + 1), statistics.dtype)
        statistics.take(self.case, axis=1).cumsum(
            axis=1, dtype=statistics.dtype, out=self.running[:, 1:]
        )
        self.known = self.between(self.starts, self.known_ends)

    def between(self, starts: Array, ends: Array) -> Array:
        """The summed statistics of each stretch."""
        sums: Array = self.running.take(ends, axis=1) - self.running.take(starts, axis=1)
        return sums

    def rank(self, places: Array) -> Array:
        rank: Array = self._keys.take(places) & self._rank_mask
        return rank

    def segment_of(self, places: Array) -> Array:
        return np.arange(len(self.starts)).repeat(self.lengths).take(places)
