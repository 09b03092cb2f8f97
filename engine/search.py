"""Finds the best split that each column offers at each node."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cache
from typing import NamedTuple

import numpy as np

from engine.cases import Cases, first_largest, ranges
from engine.data import Data
from engine.impurity import Array, entropy, information
from engine.lineup import BLOCK, Frontier, Lineup, Ranks
from engine.rule import NO_SPLIT, Rule
from engine.targets import Summary, Target

MAX_EXHAUSTIVE = 12  # categories, for trying every grouping; beyond that, only cuts in one order


@dataclass
class Candidates:
    """Arrays with a row for each slot and a column for each node."""

    columns: Array
    weight: Array  # of each node
    unit: Array  # the scale of each node's gains
    gain: Array  # on the rows with a known value, times their share of the node
    split_information: Array  # with the gaps as one more branch
    options: Array  # how many thresholds were allowed
    below: Array  # the cases either side of the best threshold
    above: Array
    groups: list[tuple[Array, Array, Array]] = field(default_factory=list)  # segment, code, side


class Options(NamedTuple):
    """Two-way splits, in order of segment, by the summed statistics of their left sides."""

    segment: Array
    left: Array
    tag: Array  # tells the caller which split this is


class Search:
    def __init__(self, data: Data, target: Target, rule: Rule, ranks: Ranks | None = None) -> None:
        self.data = data
        self.target = target
        self.rule = rule
        self.ranks = ranks or Ranks(data)
        self.every_column = np.arange(self.ranks.blank)[:, None]
        self.kinds = sorted(set(self.ranks.categorical[:-1].tolist()))
        # The best cut lies where the class changes (Fayyad and Irani), unless limits forbid that.
        self.boundaries_only = bool(
            target.classes and rule.min_leaf <= 1 and not (rule.fractional or rule.resolution)
        )

    def candidates(self, cases: Cases, summary: Summary, columns: Array) -> Candidates:
        shape = (len(columns), cases.nodes)
        found = Candidates(
            columns,
            summary.weight,
            self.target.unit(summary),
            np.full(shape, NO_SPLIT),
            np.zeros(shape),
            *np.zeros((3, *shape), np.intp),
        )
        frontier = Frontier(self.ranks, cases, self.target.statistics(cases, summary))
        labels = self.target.y.take(cases.row) if self.boundaries_only else None
        step = max(1, BLOCK // frontier.statistics.size)
        is_categorical = self.ranks.categorical[columns]
        for categorical in self.kinds:
            fitting = is_categorical == categorical
            slots = fitting.any(axis=1).nonzero()[0]
            for start in range(0, len(slots), step):
                some = slots[start : start + step]
                tried = np.where(fitting[some], columns[some], self.ranks.blank)
                lineup = Lineup(frontier, tried)
                places = (some[:, None] * cases.nodes + np.arange(cases.nodes)).ravel()
                if not categorical:
                    self._thresholds(found, places, lineup, cases, labels)
                elif self.rule.multiway:
                    self._branch_per_value(found, places, lineup)
                else:
                    self._groupings(found, places, lineup)
        return found

    def every_threshold(self, cases: Cases, column: int) -> tuple[Array, Array, Array]:
        """For showing one node's working: the values either side of each cut, and its gain."""
        summary = self.target.summarise(cases)
        statistics = self.target.statistics(cases, summary)
        lineup = Lineup(Frontier(self.ranks, cases, statistics), np.array([[column]]))
        options = self._cuts(lineup, lineup.changes)
        fall = self.target.cost(lineup.known.astype(float)) - self._cost(options, lineup)[0]
        values = self.data.X[cases.row[lineup.case], column]
        gain = np.maximum(fall, 0) * self.target.unit(summary) / summary.weight
        return values[options.tag], values[options.tag + 1], gain

    def _thresholds(
        self, found: Candidates, places: Array, lineup: Lineup, cases: Cases, labels: Array | None
    ) -> None:
        worth_trying = lineup.changes
        if labels is not None:
            label = labels.take(lineup.case, mode="clip")
            # Neighbours that share their value may hide a change of class, so they stay in.
            inside_a_run = (label[1:-2] == label[2:-1]) & worth_trying[:-3] & worth_trying[2:-1]
            worth_trying[1:-2] &= ~inside_a_run
        if self.rule.resolution:
            column = np.broadcast_to(found.columns, found.gain.shape).take(places)
            values = self.data.X[cases.row.take(lineup.case), column.repeat(lineup.lengths)]
            worth_trying[:-1] &= values[:-1] + self.rule.resolution < values[1:]
        least = self.rule.side_minimum(self.target.size(lineup.known))
        segment, cut = self._keep_best(
            found, places, lineup, self._cuts(lineup, worth_trying), least
        )
        found.below.ravel()[places.take(segment)] = lineup.case.take(cut)
        found.above.ravel()[places.take(segment)] = lineup.case.take(cut + 1)

    def _cuts(self, lineup: Lineup, wanted: Array) -> Options:
        cuts = wanted.nonzero()[0]
        segment = lineup.segment_of(cuts)
        return Options(segment, lineup.between(lineup.starts.take(segment), cuts + 1), cuts)

    def _cost(self, options: Options, lineup: Lineup) -> tuple[Array, Array, Array]:
        left = options.left.astype(float, copy=False)
        right = lineup.known.astype(float, copy=False).take(options.segment, axis=1, mode="clip")
        right -= left
        return self.target.cost(left) + self.target.cost(right), left, right

    def _keep_best(
        self,
        found: Candidates,
        places: Array,
        lineup: Lineup,
        options: Options,
        least: Array | float,
    ) -> tuple[Array, Array]:
        """Record each segment's cheapest allowed option. Returns those segments, and its tag."""
        if not len(options.segment):
            return options.segment, options.tag
        cost, left, right = self._cost(options, lineup)
        segment, tag, size = options.segment, options.tag, self.target.size
        if self.rule.fractional or self.rule.min_leaf > 1:
            least = np.broadcast_to(least, len(places)).take(segment)
            allowed = np.minimum(size(left), size(right)) > least - 1e-6
            cost, left, segment, tag = (
                cost[allowed],
                left[:, allowed],
                segment[allowed],
                tag[allowed],
            )
        counts = np.bincount(segment, minlength=len(places))
        segment = counts.nonzero()[0]
        if not len(segment):
            return segment, segment
        counts, place = counts.take(segment), places.take(segment)
        weight = found.weight.take(place % len(found.weight))
        best = first_largest(-cost, counts.cumsum() - counts, self.rule.tolerance * weight)
        self._record_gain(found, place, lineup.known.take(segment, axis=1), cost.take(best))
        found.options.ravel()[place] = counts
        if self.rule.by_ratio:
            known, low = size(lineup.known).take(segment), size(left.take(best, axis=1))
            sizes = np.array([low, known - low, np.maximum(weight - known, 0)])
            found.split_information.ravel()[place] = entropy(sizes.T)
        return segment, tag.take(best)

    def _record_gain(self, found: Candidates, place: Array, known: Array, cost: Array) -> None:
        fall = np.maximum(self.target.cost(known.astype(float, copy=False)) - cost, 0)
        found.gain.ravel()[place] = fall * (found.unit / found.weight).take(
            place % len(found.weight)
        )

    def _categories(self, lineup: Lineup) -> tuple[Array, Array, Array]:
        """For each category present in a segment: the segment, its code and its statistics."""
        opens = np.roll(lineup.changes, 1)
        opens[lineup.starts[lineup.known_ends > lineup.starts]] = True
        starts = opens.nonzero()[0]
        segment = lineup.segment_of(starts)
        ends = np.minimum(np.append(starts[1:], len(opens)), lineup.known_ends[segment])
        return segment, lineup.rank(starts), lineup.between(starts, ends).astype(float)

    def _branch_per_value(self, found: Candidates, places: Array, lineup: Lineup) -> None:
        segment, _, sums = self._categories(lineup)
        size, count = self.target.size(sums), len(places)
        large = size > self.rule.min_leaf - 1e-6
        # C4.5 asks for two branches of the minimum size; a plain leaf limit asks it of them all.
        valid = np.bincount(segment, large, count) >= 2
        if not self.rule.fractional:
            valid &= np.bincount(segment, ~large, count) == 0
        cost = np.bincount(segment, self.target.cost(sums), count)
        self._record_gain(found, places[valid], lineup.known[:, valid], cost[valid])
        if self.rule.by_ratio:
            weight = found.weight.take(places % len(found.weight))
            share, gaps = size / weight[segment], 1 - self.target.size(lineup.known) / weight
            bits = np.bincount(segment, share * information(share), count)
            bits = bits + np.maximum(gaps, 0) * information(gaps)
            found.split_information.ravel()[places[valid]] = bits[valid]

    def _groupings(self, found: Candidates, places: Array, lineup: Lineup) -> None:
        segment, code, sums = self._categories(lineup)
        order = np.lexsort((self.target.leaning(sums, lineup.known[:, segment]), segment))
        code, sums = code[order], sums[:, order]
        counts = np.bincount(segment, minlength=len(places))
        firsts = counts.cumsum() - counts
        exhaustive = (counts <= MAX_EXHAUSTIVE) & (counts > 2) & (self.target.classes > 2)

        running = np.concatenate([np.zeros((len(sums), 1)), sums.cumsum(axis=1)], axis=1)
        cuts = ((segment[1:] == segment[:-1]) & ~exhaustive[segment[1:]]).nonzero()[0]
        left = running[:, cuts + 1] - running[:, firsts[segment[cuts]]]
        options = Options(segment[cuts], left, cuts)
        won, cut = self._keep_best(found, places, lineup, options, self.rule.min_leaf)
        members = ranges(firsts[won], counts[won])
        found.groups.append(
            (places[segment[members]], code[members], members > cut.repeat(counts[won]))
        )

        for size, batch in _batches(counts, exhaustive, len(sums)):
            sides = _two_way_groupings(size)
            left = (sums[:, firsts[batch, None] + np.arange(size)] @ ~sides.T).reshape(
                len(sums), -1
            )
            options = Options(
                batch.repeat(len(sides)), left, np.tile(np.arange(len(sides)), len(batch))
            )
            won, grouping = self._keep_best(found, places, lineup, options, self.rule.min_leaf)
            members = ranges(firsts[won], counts[won])
            found.groups.append((places[segment[members]], code[members], sides[grouping].ravel()))


def _batches(counts: Array, wanted: Array, statistics: int) -> Iterator[tuple[int, Array]]:
    """Segments with the same number of categories, a block's worth at a time."""
    for size in sorted(set(counts[wanted].tolist())):
        segments = (wanted & (counts == size)).nonzero()[0]
        step = max(1, BLOCK // (statistics << (size - 1)))
        for start in range(0, len(segments), step):
            yield size, segments[start : start + step]


@cache
def _two_way_groupings(size: int) -> Array:
    """The 2^(size − 1) − 1 ways to send some categories right. The first always stays left."""
    return (np.arange(2, 2**size, 2)[:, None] >> np.arange(size) & 1).astype(bool)
