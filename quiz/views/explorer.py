"""The rows that reach a node, and a tree's error at each depth."""

from engine.arrays import Array
from engine.estimators.tree_learner import TreeLearner
from quiz.document.blocks import Bar, Block, Grid
from quiz.document.numbers import fixed, readable, trimmed
from quiz.explain.labels import Named
from quiz.tables import Dataset

MAX_ROWS = 200
MAX_DEPTHS = 40


def row_blocks(dataset: Dataset, named: Named, node: int) -> list[Block]:
    cases, data = named.model.cases_at(named.tree, node), named.data
    weighted = bool((cases.weight != 1).any())
    rows = []
    for row, weight in zip(cases.row[:MAX_ROWS], cases.weight.tolist(), strict=False):
        cells = map(named.cell, range(len(data.features)), data.X[row])
        share = [trimmed(weight, 2)] * weighted
        rows.append([dataset.kept_rows[row] + 1, *cells, named.outcome(data.y[row]), *share])
    header = ["#", *named.legend.features, dataset.target, *["weight"] * weighted]
    more = [f"… and {len(cases.row) - len(rows):,} more."] * (len(cases.row) > len(rows))
    return [Grid(header, rows), *more] if rows else ["No rows come here."]


def depth_blocks(curves: tuple[Array, Array] | None, model: TreeLearner) -> list[Block]:
    if not curves:
        return ["There is no validation error until some rows have been held out."]
    (training, validation), limit = curves, model.max_depth
    at = len(training) - 1 if limit is None else min(limit, len(training) - 1)
    best, worst = int(validation.argmin()), float(max(*training, *validation)) or 1
    rows = [
        [depth, Bar(a / worst), fixed(a), Bar(b / worst), fixed(b), "◂ best" * (depth == best)]
        for depth, a, b in zip(range(MAX_DEPTHS), training, validation, strict=False)
    ]
    unit = "squared error" if model.data_.classes is None else "error"
    return [
        f"{'No limit' if limit is None else f'Depth {limit}'}: "
        f"training error {readable(training[at], 3)}, validation {readable(validation[at], 3)}. "
        f"Best depth: {best}.",
        Grid(["depth", f"training {unit}", "", "validation", "", ""], rows, results=True),
    ]
