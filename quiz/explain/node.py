"""Why a node was split as it was. The figures come from the search that grew the tree."""

import math
from dataclasses import dataclass

import numpy as np
from rich.text import Text

from engine.c45 import J48
from engine.cart import CART
from engine.estimators.tree_learner import TreeLearner
from engine.fast.grow import tests_of
from engine.fast.rows_at_nodes import NO_BRANCH, Cases
from engine.fast.rule import NO_SPLIT
from engine.fast.targets import Summary
from quiz.document.blocks import Block, Grid
from quiz.document.numbers import fixed, listed, readable, trimmed
from quiz.explain import sums
from quiz.explain.labels import Named
from quiz.render.terminal import indented, lay_out, wrap
from quiz.working.formulas import ENTROPY, GINI

MAX_LISTED = 12  # columns or thresholds in a table, unless everything is asked for
MAX_WORKED = 6


@dataclass
class Offer:
    """One column's best split."""

    column: int
    name: str
    title: str
    edges: list[str]
    branches: Summary  # of the rows with a known value
    known: Summary


class NodeWorking:
    def __init__(
        self, model: TreeLearner, node: int, *, named: Named, everything: bool = False
    ) -> None:
        self.model, self.node, self.everything = model, node, everything
        self.named = named  # of the grown tree
        self.search, self.rule = model.search_, model.search_.rule
        self.cases = model.cases_at(model.grown_, node)
        self.summary = self.search.target.summarise(self.cases)
        self.measure = GINI if model.criterion == "gini" else ENTROPY
        self.regression = model.data_.classes is None

    def lines(self, width: int) -> list[Text]:
        tree = self.model.grown_
        if not tree.weight[self.node]:
            return lay_out(
                [
                    "No rows come here, so it takes its parent's majority, "
                    f"{self.named.label(self.node)}."
                ],
                width,
            )
        lines = self._parent_lines(width)
        if tree.is_leaf(self.node):
            return lines + lay_out([self._why_leaf()], width)
        self.found = self.search.candidates(self.cases, self.summary, self.search.every_column)
        self.scores = self.rule.score(self.found)[:, 0]
        gain = self.found.gain[:, 0]
        columns = [c for c in np.lexsort((-gain, -self.scores)).tolist() if gain[c] > NO_SPLIT]
        winner = int(tree.tests.feature[self.node])
        columns.sort(key=lambda column: column != winner)
        offers = [
            self._offer(column) for column in columns[: None if self.everything else MAX_LISTED]
        ]
        blocks = [
            self._plain_table(offers),
            *self._adjustments(offers),
            self._verdict(offers, len(columns)),
        ]
        lines += [Text(), *lay_out(blocks, width)]
        worked = len(offers) if self.everything or len(offers) <= MAX_WORKED * 2 - 2 else MAX_WORKED
        for offer in offers[:worked]:
            lines += [Text(), *wrap(Text(offer.title, "strong"), width), *self._sums(offer, width)]
        return lines

    def _parent_lines(self, width: int) -> list[Text]:
        weight, value = float(self.summary.weight[0]), self.summary.value[0].tolist()
        if self.regression:
            opening = f"{trimmed(weight)} rows, with the mean {readable(value[0], 6)}."
            line = sums.line("variance = Σ (y − mean)² / rows", self.summary.impurity[0], width - 2)
        else:
            opening = f"{trimmed(weight, 2)} row{'s' * (weight != 1)}: {self.named.tally(value)}."
            line = sums.impurity_line("S", value, self.measure, width - 2)
        return wrap(Text(opening), width) + indented(line, "  ")

    def _why_leaf(self) -> str:
        label, depth = self.named.label(self.node), len(self.named.steps(self.node))
        if not self.summary.mixed[0]:
            return f"The rows all agree, so this is a leaf: {label}."
        if depth == self.rule.max_depth:
            reason = "The depth limit is reached"
        elif not self.rule.may_split(self.summary, depth)[0]:
            reason = "There are too few rows to split"
        elif self.rule.fractional:
            reason = "No allowed split gains anything"
        else:
            reason = "No feature can divide these rows" + (
                " into large enough leaves" if self.rule.min_leaf > 1 else ""
            )
        counts = self.summary.value[0]
        tied = not self.regression and (counts > counts.max() - 1e-6).sum() > 1
        how = (
            "the mean"
            if self.regression
            else "the first of the tied classes"
            if tied
            else "the majority"
        )
        return f"{reason}, so this is a leaf with {how}: {label}."

    def _offer(self, column: int) -> Offer:
        cases, target = self.cases, self.search.target
        test = tests_of(self.search, cases, self.found, np.array([column]), np.array([True]))
        branch = test.branch(cases.node, self.search.data.X[cases.row, column])
        has = branch != NO_BRANCH
        known = Cases.of(cases.row[has], cases.weight[has])
        branches = target.summarise(known._replace(node=branch[has], nodes=int(test.width[0])))
        edges = [self.named.edge(0, side, test) for side in range(test.width[0])]
        name = title = self.named.features[column].name
        if not math.isnan(test.threshold[0]):
            title += f" {edges[0]}"
        elif not self.rule.multiway:
            title += f": {edges[0]} | {edges[1]}"
        return Offer(column, name, title, edges, branches, target.summarise(known))

    def _plain_table(self, offers: list[Offer]) -> Grid:
        gain_name = (
            "fall in\nvariance"
            if self.regression
            else "Gini gain"
            if self.measure is GINI
            else "gain"
        )
        header, rows = (
            ["Split", gain_name] + (["split\ninfo", "gain\nratio"] if self.rule.by_ratio else []),
            [],
        )
        for offer in offers:
            gain, bits = (
                self.found.gain[offer.column, 0],
                self.found.split_information[offer.column, 0],
            )
            figures = [gain, bits, gain / bits] if self.rule.by_ratio else [gain]
            title = offer.title if len(offer.title) <= 44 else offer.title[:43] + "…"
            rows.append([title, *(fixed(figure) for figure in figures)])
        return Grid(header, rows)

    def _adjustments(self, offers: list[Offer]) -> list[Block]:
        if not isinstance(self.rule, J48):
            return []
        adjusted, rows = self.rule.adjust(self.found), []
        for offer in offers:
            at = (offer.column, 0)
            options, penalty = int(self.found.options[at]), adjusted.penalty[at]
            cost = (
                f"log₂{options}/{trimmed(self.summary.weight[0], 2)} = {fixed(penalty)}"
                if options
                else "–"
            )
            alive = adjusted.gain[at] > NO_SPLIT
            verdict = (
                ""
                if adjusted.eligible[at]
                else "below average"
                if alive and adjusted.gain[at] > 1e-6
                else "no gain"
            )
            ratio = fixed(adjusted.ratio[at]) if alive else "–"
            rows.append([offer.name, cost, fixed(self.found.gain[at] - penalty), ratio, verdict])
        opening = (
            f"J48's adjustments (--textbook turns them off): two branches must hold at least "
            f"{trimmed(self.rule.min_leaf)} rows; "
            "a threshold costs log₂(cuts allowed)/rows, and moves "
            "down to a value in the table; "
            f"the gain must reach the average, {fixed(adjusted.average[0])}."
        )
        return [opening, Grid(["", "threshold cost", "gain", "score", ""], rows)]

    def _verdict(self, offers: list[Offer], count: int) -> str:
        best = offers[0]
        floor = self.scores[best.column] - self.rule.tolerance * self.found.unit[0]
        tied = [self.named.features[column].name for column in (self.scores >= floor).nonzero()[0]]
        text = f"Split on {best.title}, which scores highest."
        if len(tied) > 1:
            named = listed(
                tied if len(tied) <= MAX_LISTED else [*tied[:3], f"{len(tied) - 3} more"]
            )
            text = f"A tie between {named}. The leftmost column wins: split on {best.title}."
        if self.found.gain[best.column, 0] <= self.rule.tolerance * self.found.unit[0]:
            text += " It gains nothing here, but may let a later split gain, as with XOR."
        if count > len(offers):
            text += f" {count - len(offers)} weaker columns are not shown."
        if isinstance(self.model, CART) and best.known.weight[0] < self.summary.weight[0]:
            (surrogates,) = self.model.surrogates(np.array([self.node]))
            names = [
                f"{self.named.features[s.test.feature[0]].name} (agrees {fixed(s.agreement)})"
                for s in surrogates
            ]
            text += (
                f" Rows with a gap follow {''.join(f'{name}, then ' for name in names)}the "
                "larger side."
            )
        return text

    def _sums(self, offer: Offer, width: int) -> list[Text]:
        lines = (
            self._thresholds(offer, width)
            if self.named.features[offer.column].values is None
            else []
        )
        whole, known = float(self.summary.weight[0]), float(offer.known.weight[0])
        gaps = whole - known if whole - known > 1e-6 else 0
        if not self.regression:
            branches = dict(zip(offer.edges, offer.branches.value.tolist(), strict=True))
            return lines + sums.split_lines(
                branches, self.measure, width, gaps=gaps, ratio=self.rule.by_ratio
            )
        weight, mean, variance, _ = offer.branches
        parts = (
            sums.line("variance(known rows)", offer.known.impurity[0], width - 2) if gaps else []
        )
        for side, edge in enumerate(offer.edges):
            parts += sums.line(
                f"variance({edge}), about the mean {readable(mean[side, 0], 6)}",
                variance[side],
                width - 2,
            )
        more, left = sums.weighted(weight.tolist(), variance.tolist(), width - 2)
        last, _ = sums.gain_line(offer.known.impurity[0], left, known, whole, width - 2)
        return lines + indented(parts + more + last, "  ")

    def _thresholds(self, offer: Offer, width: int) -> list[Text]:
        low, high, gain = self.search.every_threshold(self.cases, offer.column)
        shown = np.arange(len(gain))
        if not self.everything and len(gain) > MAX_LISTED + 2:
            shown = np.sort((-gain).argsort(kind="stable")[:5])
        pairs = " ".join(
            f"{self.named.number(offer.column, low[n] / 2 + high[n] / 2)}:\u00a0{fixed(gain[n])};"
            for n in shown
        )
        some = (
            "Midpoints"
            if len(shown) == len(gain)
            else f"The best {len(shown)} of {len(gain):,} midpoints"
        )
        text = f"{some} and their gains: {pairs[:-1]}."
        slack = 1e-11 * self.found.unit[0]
        taken = self.found.gain[offer.column, 0]
        if gain.max() > taken + 1e-6 * self.found.unit[0]:
            text += " The highest is not allowed, as one side would be too small."
        if (abs(gain - taken) <= slack).sum() > 1:
            text += " Of those that tie, the lowest allowed is taken."
        if isinstance(self.rule, J48):
            text += f" J48 moves the midpoint down to a value in the table: {offer.edges[0]}."
        return indented(wrap(Text(text, "muted"), width - 2), "  ")
