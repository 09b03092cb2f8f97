"""Why a node was split as it was, or left as a leaf."""

import math

import numpy as np

from engine.arrays import Array
from engine.trace import SLIGHT, Candidate, Split, Stop, Thresholds, Trace, why
from quiz.document.blocks import Block, Grid, Note
from quiz.document.numbers import fixed, listed, trimmed
from quiz.explain.labels import Named, rows_of
from quiz.explain.pruning import cuts_at
from quiz.working.formulas import ENTROPY, GINI, Measure
from quiz.working.splits import gain_steps, impurity_step, ratio_steps, scaled_step
from quiz.working.steps import Step, Working, report
from quiz.working.variance import fall_steps, variance_steps

MAX_CANDIDATES = 10  # unless everything is asked for
MAX_MIDPOINTS = 14
BEST_MIDPOINTS = 5
MAX_TITLE = 44  # characters, in the table

STOPS = {
    Stop.DEPTH_LIMIT: "The depth limit is reached",
    Stop.TOO_FEW_ROWS: "There are too few rows to split",
    Stop.NO_GAIN: "No allowed split gains anything",
    Stop.SMALL_LEAVES: "No feature can divide these rows into large enough leaves",
    Stop.NO_SPLIT: "No feature can divide these rows",
}


def node_blocks(named: Named, node: int, *, everything: bool = False) -> list[Block]:
    """The node's counts, the table of candidates, and a stage for each, the winner's first.

    A node of a pruned tree is shown as it was grown, after what pruning did to it.
    """
    blocks: list[Block] = [] if named.grown is named else [*cuts_at(named, node)]
    named, node = named.grown, int(named.tree.origin[node])
    trace = why(named.model, node, None if everything else MAX_CANDIDATES)
    if trace.outcome is Stop.NO_ROWS:
        label = named.label(node)
        return [*blocks, f"No rows come here, so it takes its parent's majority, {label}."]
    if named.classes is None:
        blocks.append(f"{rows_of(trace.weight)}, with the mean {named.label(node)}.")
    else:
        blocks.append(f"{rows_of(trace.weight)}: {named.tally(trace.rows.tolist())}.")
    working = report()
    parent = _impurity(working, named, "S", trace.rows)
    if isinstance(split := trace.outcome, Stop):
        return [*blocks, *next(working.stages()).blocks, _why_leaf(named, node, trace, split)]
    for candidate in split.candidates:
        with working.one_stage(_title(named, split, candidate)):
            if candidate.thresholds:
                working.say("", _midpoints(named, candidate, candidate.thresholds, everything))
            _sums(working, named, parent, candidate, trace.weight)
    opening, *stages = working.stages()
    tables = [_table(named, split), *_adjustments(named, split, trace.weight)]
    return [*blocks, *opening.blocks, *tables, _verdict(named, split), *stages]


def _measure(named: Named) -> Measure:
    return GINI if named.model.criterion == "gini" else ENTROPY


def _impurity(working: Working, named: Named, name: str, rows: Array) -> Step:
    if named.classes is None:
        return variance_steps(working, "", name, rows)
    return impurity_step(working, "", name, rows.tolist(), _measure(named))


def _why_leaf(named: Named, node: int, trace: Trace, stop: Stop) -> str:
    if stop is Stop.PURE:
        return f"The rows all agree, so this is a leaf: {named.label(node)}."
    how = "the mean"
    if named.classes is not None:
        tied = (trace.rows > trace.rows.max() - SLIGHT).sum() > 1
        how = "the first of the tied classes" if tied else "the majority"
    return f"{STOPS[stop]}, so this is a leaf with {how}: {named.label(node)}."


def _edges(named: Named, candidate: Candidate) -> list[str]:
    return [
        named.branch_name(candidate.column, candidate.threshold, side, codes)
        for side, codes in enumerate(candidate.codes)
    ]


def _title(named: Named, split: Split, candidate: Candidate) -> str:
    name = named.features[candidate.column].name
    if not math.isnan(candidate.threshold):
        return f"{name} {_edges(named, candidate)[0]}"
    return name if split.multiway else f"{name}: {' | '.join(_edges(named, candidate))}"


def _table(named: Named, split: Split) -> Grid:
    gain_name = "Gini gain" if _measure(named) is GINI else "gain"
    header = ["Split", "fall in\nvariance" if named.classes is None else gain_name]
    if split.candidates[0].split_information is not None:
        header += ["split\ninfo", "gain\nratio"]
    rows = []
    for candidate in split.candidates:
        title, gain = _title(named, split, candidate), candidate.gain
        title = title if len(title) <= MAX_TITLE else title[: MAX_TITLE - 1] + "…"
        rows.append([title, fixed(gain)])
        if (bits := candidate.split_information) is not None:
            rows[-1] += [fixed(bits), fixed(gain / bits) if bits else "–"]
    return Grid(header, rows, results=True)


def _adjustments(named: Named, split: Split, weight: float) -> list[Block]:
    if split.average_gain is None:
        return []
    rows = []
    for candidate in split.candidates:
        assert candidate.adjusted
        cuts, penalty, score, gains, eligible = candidate.adjusted
        name = named.features[candidate.column].name
        cost = f"log₂({cuts})/{trimmed(weight, 2)} = {fixed(penalty)}" if cuts else "–"
        scored = "–" if score is None else fixed(score)
        why_not = "" if eligible else "below average" if gains else "no gain"
        rows.append([name, cost, fixed(candidate.gain - penalty), scored, why_not])
    opening = (
        "J48's adjustments (--textbook turns them off): two branches must hold at least "
        f"{trimmed(split.min_leaf)} rows; a threshold costs log₂(cuts allowed)/rows, and moves "
        "down to a value in the table; the gain must reach the average, "
        f"{fixed(split.average_gain)}."
    )
    return [opening, Grid(["", "threshold cost", "gain", "score", ""], rows, results=True)]


def _verdict(named: Named, split: Split) -> str:
    winner = _title(named, split, split.candidates[0])
    text = f"Split on {winner}, which scores highest."
    if len(tied := [named.features[column].name for column in split.tied]) > 1:
        tied = tied if len(tied) <= MAX_CANDIDATES else [*tied[:3], f"{len(tied) - 3} more"]
        text = f"A tie between {listed(tied)}. The leftmost column wins: split on {winner}."
    if not split.gains:
        text += " It gains nothing here, but may let a later split gain, as with XOR."
    if hidden := split.columns - len(split.candidates):
        text += f" {hidden:,} more {'column is' if hidden == 1 else 'columns are'} not shown."
    if split.surrogates is not None:
        stand_ins = "".join(
            f"{named.features[column].name} (agrees {fixed(agreement)}), then "
            for column, agreement in split.surrogates
        )
        text += f" Rows with a gap follow {stand_ins}the larger side."
    return text


def _sums(
    working: Working, named: Named, parent: Step, candidate: Candidate, weight: float
) -> None:
    feature, gaps = named.features[candidate.column].name, candidate.gaps
    edges = zip(_edges(named, candidate), candidate.branches, strict=True)
    if gaps:
        sides = candidate.branches
        known = np.concatenate(sides) if named.classes is None else np.sum(sides, axis=0)
        parent = _impurity(working, named, "known rows", known)
    if named.classes is None:
        gain = fall_steps(working, parent, feature, dict(edges))
    else:
        branches = {edge: counts.tolist() for edge, counts in edges if counts.any()}
        gain = gain_steps(working, parent, feature, branches, _measure(named))
    if gaps:
        gain = scaled_step(working, gain, weight - gaps, weight)
    if candidate.split_information:
        ratio_steps(working, parent, gain, feature, branches, gaps=gaps)


def _midpoints(named: Named, candidate: Candidate, cuts: Thresholds, everything: bool) -> Note:
    shown, some = np.arange(len(cuts.gains)), "Midpoints"
    if not everything and len(shown) > MAX_MIDPOINTS:
        shown = np.sort((-cuts.gains).argsort(kind="stable")[:BEST_MIDPOINTS])
        some = f"The best {len(shown)} of {len(cuts.gains):,} midpoints"
    points = zip(cuts.midpoints[shown].tolist(), cuts.gains[shown].tolist(), strict=True)
    pairs = "; ".join(
        f"{named.number(candidate.column, x)}:\u00a0{fixed(gain)}" for x, gain in points
    )
    text = f"{some} and their gains: {pairs}."
    if cuts.best_refused:
        text += " The highest is not allowed, as one side would be too small."
    if cuts.tied:
        text += " Of those that tie, the lowest allowed is taken."
    if candidate.adjusted:
        edge = _edges(named, candidate)[0]
        text += f" J48 moves the midpoint down to a value in the table: {edge}."
    return Note(text)
