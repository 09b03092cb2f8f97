"""Problems on the ROC curve: one of its points, and the area under it."""

from itertools import pairwise
from typing import Any

from engine.metrics import Outcomes
from engine.roc import ranked_pairs
from quiz.document.blocks import Block, Grid, RocPlot
from quiz.document.numbers import percent, trimmed
from quiz.exercises.predictions import CELLS, as_matrix, defined, own_matrix, swapped, two_by_two
from quiz.exercises.ranking import Scored, count_pairs, draw_scores, grouped_scores
from quiz.marking.mistakes import Mistake
from quiz.marking.numbers import Numbers
from quiz.problem.draw import Draw
from quiz.problem.problem import Problem, numeric
from quiz.working.formulas import METRIC_FORMULAS
from quiz.working.steps import Step, Working

POINT = ("FPR", "TPR")


def roc_point(draw: Draw) -> Problem:
    """From a matrix; then from ranked scores; then from unsorted ones, tied at the threshold."""
    working = Working()
    setting = _from_matrix if draw.level == 1 else _from_scores
    (facts, table), given, outcomes, scored = setting(draw, working)
    draw.require(
        outcomes.tp + outcomes.fn and outcomes.fp + outcomes.tn, "a class has too few rows"
    )
    x, y = _rates(working, outcomes)
    answer = Numbers(POINT, (x.value, y.value))
    mistakes = [Mistake(slip.name, (slip.value, y.value)) for slip in x.mistakes]
    mistakes += [Mistake(slip.name, (x.value, slip.value)) for slip in y.mistakes]
    mistakes.append(Mistake("roc-axes-swapped", (y.value, x.value)))
    if scored:
        above = scored.curve.outcomes(given["threshold"] + 0.001)
        mistakes.append(Mistake("threshold-left-out", (above.false_positive_rate, above.recall)))
        working.say(
            "Curve",
            "Each threshold gives a point. "
            "Joined up, they make the ROC curve, which passes through this one.",
        )
        working.say("Curve", RocPlot(scored.points))
    if draw.own:
        # More decimals cannot be asked of a point, so leave out mistakes that come too near it.
        mistakes = [
            m for m in mistakes if not answer.confusable(m.value, answer.value, other_is_right=True)
        ]
    side = "on" if x.value == y.value else "above" if x.value < y.value else "below"
    return Problem(
        [f"{facts} What is its point (FPR, TPR) on the ROC plot? Give 3 decimals.", table],
        given,
        working,
        answer,
        "Each rate is the share of one true class that is called positive: "
        "FPR of the negatives, and TPR of the positives.",
        f"It finds {percent(y.value)} of the positives and wrongly flags {percent(x.value)} "
        f"of the negatives, so the point lies {side} the diagonal of random guessing.",
        mistakes,
        follows=lambda own: (own[str(x)], own[str(y)]),
    )


Setting = tuple[tuple[str, Block], dict[str, Any], Outcomes, Scored | None]


def _from_matrix(draw: Draw, working: Working) -> Setting:
    if draw.own:
        matrix = own_matrix(draw)
    else:
        positives, negatives = draw.sample((20, 25, 30, 40, 50, 60, 75, 80, 120), 2)
        tp = draw.randint(positives // 2, positives - 1)
        fp = 0 if draw.special else draw.randint(2, negatives * 2 // 5)
        matrix = two_by_two(draw.classes(2), Outcomes(tp, fp, positives - tp, negatives - fp))
    results = as_matrix(draw, matrix, draw.choice(matrix.classes[: None if draw.own else 1]))
    for cell in CELLS:
        results.cell(working, cell)
    facts = f"{results.opening} {results.convention}"
    return (facts, results.table), results.given, results.outcomes, None


def _from_scores(draw: Draw, working: Working) -> Setting:
    hard = draw.level == 3
    scored = draw_scores(draw, (5, 7) if hard else (4, 6), ties=hard)
    inner = sorted(set(scored.scores))[1:]
    draw.require(inner, "its rows all get the same score")
    threshold = draw.choice(inner if hard or draw.own else (0.3, 0.4, 0.5, 0.6, 0.7))
    outcomes, above = (scored.curve.outcomes(threshold + gap) for gap in (0, 0.001))
    draw.prefer(outcomes.tp and outcomes.tn and (outcomes.fp == 0) == (draw.special and not hard))
    draw.prefer(0 < outcomes.fp + outcomes.fn < outcomes.tp + outcomes.tn)
    draw.prefer(not hard or scored.scores.count(threshold) > 1)
    for cell in CELLS:
        truly = "" if cell in ("TP", "FN") else "not "
        sign = "≥" if cell in ("TP", "FP") else "<"
        working.count(
            "Count",
            cell,
            getattr(outcomes, cell.lower()),
            f"truly {truly}{scored.positive}, score {sign} {threshold:.2f}",
            mistakes=[
                *swapped(outcomes, cell),
                Mistake("threshold-left-out", getattr(above, cell.lower())),
            ],
        )
    facts = f"{scored.opening} It predicts positive when the score ≥ {threshold:.2f}."
    given = scored.given | {"threshold": threshold}
    return (facts, scored.grid(ranked=not hard)), given, outcomes, scored


def _rates(working: Working, outcomes: Outcomes) -> tuple[Step, Step]:
    tp, fn, fp, tn = working.steps
    called = outcomes.tp + outcomes.fp
    x = working.add(
        "Rates",
        "FPR",
        f"{fp} / ({fp} + {tn})",
        outcomes.false_positive_rate,
        formula=METRIC_FORMULAS["false_positive_rate"],
    )
    x.mistakes = defined(
        ("fpr-over-predicted", outcomes.fp / called if called else None),
        ("fpr-over-all-rows", outcomes.fp / sum(outcomes)),
        ("specificity-for-fpr", outcomes.specificity),
    )
    y = working.add(
        "Rates", "TPR", f"{tp} / ({tp} + {fn})", outcomes.recall, formula="TPR = TP / (TP + FN)"
    )
    y.mistakes = defined(("precision-for-tpr", outcomes.precision))
    return x, y


def auc(draw: Draw) -> Problem:
    """Ranked scores; then unsorted ones with ties; then a tree's leaves, or the curve's corners."""
    if draw.level == 3 and not draw.own:
        return draw.settled((_from_leaves, _from_corners))(draw)
    scored = draw_scores(draw, (3, 5), ties=draw.level > 1)
    pairs = ranked_pairs(scored.truth, scored.scores)
    draw.prefer(pairs.tied if draw.level > 1 else (pairs.higher == pairs.total) == draw.special)
    question = draw.choice(("What is the AUC?", "Find the area under its ROC curve."))
    prompt = (
        f"{scored.opening} {question} A positive and a negative with the same score count as half "
        "a rightly ranked pair. Give 3 decimals."
    )
    return _by_pairs(draw, scored, [prompt, scored.grid(ranked=draw.level == 1)])


def _from_leaves(draw: Draw) -> Problem:
    leaves = draw.choice((3, 4))
    scored = grouped_scores(draw, draw.randint(8, 14), draw.randint(8, 14), leaves)
    tally = scored.tally
    scores = draw.sample(sorted(set(scored.scores)), leaves)
    rows = [
        [leaf, f"{s:.2f}", tally[s, True], tally[s, False]]
        for leaf, s in zip("ABCD", scores, strict=False)
    ]
    prompt = (
        f"A tree gives every row in a leaf the same score for '{scored.positive}', the "
        "positive class. "
        f"The table shows where {len(scored.scores)} test {draw.scenario.things} end up. "
        "What is the AUC? A positive and a negative with the same score count as half a "
        "rightly ranked pair. Give 3 decimals."
    )
    header = ["Leaf", "Score", *(f"truly {label}" for label in draw.classes(2))]
    return _by_pairs(draw, scored, [prompt, Grid(header, rows)])


def _by_pairs(draw: Draw, scored: Scored, prompt: list[Block]) -> Problem:
    pairs, working = ranked_pairs(scored.truth, scored.scores), Working()
    draw.prefer(2 * pairs.higher + pairs.tied > pairs.total)
    top = count_pairs(working, scored, pairs.tied)
    curve = scored.curve
    total = working.count(
        "Pairs",
        "All pairs",
        pairs.total,
        "positives × negatives",
        sum=f"{curve.positives} × {curve.negatives}",
    )
    area = working.add(
        "AUC",
        "AUC",
        f"({top}) / {total}",
        pairs.auc,
        formula="AUC = (pairs won + tied pairs / 2) / all pairs",
    )
    hard = curve.outcomes(0.5)
    area.mistakes = [
        Mistake("ties-as-losses", pairs.higher / pairs.total),
        Mistake("ties-as-wins", (pairs.higher + pairs.tied) / pairs.total),
        Mistake("ranking-reversed", 1 - area.value),
        Mistake("auc-from-labels", (hard.tp / curve.positives + hard.tn / curve.negatives) / 2),
    ]
    working.say("Curve", RocPlot(scored.points))
    idea = "Pair every positive with every negative. How often does the positive score higher?"
    return numeric(prompt, scored.given, working, idea, _meaning(area))


def _from_corners(draw: Draw) -> Problem:
    scored, working = grouped_scores(draw, 10, 10, draw.choice((3, 4))), Working()
    points, strips, lower = scored.points, [], 0.0
    for (x0, y0), (x1, y1) in pairwise(points):
        if x1 > x0:
            left, right, low, high = map(trimmed, (x0, x1, y0, y1))
            strip = working.add(
                "Strips",
                f"Area from FPR {left} to {right}",
                f"({right} − {left}) × ({low} + {high}) / 2",
                (x1 - x0) * (y0 + y1) / 2,
                formula="Area = width × (left height + right height) / 2",
            )
            strip.mistakes = [Mistake("strips-as-rectangles", (x1 - x0) * y) for y in (y0, y1)]
            strips.append(str(strip))
            lower += (x1 - x0) * y0
    draw.require(len(strips) > 1)
    area = working.add(
        "AUC", "AUC", " + ".join(strips), ranked_pairs(scored.truth, scored.scores).auc
    )
    area.mistakes = [
        Mistake("strips-as-rectangles", lower),
        Mistake("strips-as-rectangles", 2 * area.value - lower),
        Mistake("area-above-curve", 1 - area.value),
    ]
    working.say("Curve", RocPlot(points))
    prompt = (
        f"{draw.scenario.model} scores {draw.scenario.things} for '{scored.positive}'. Its ROC "
        "curve joins these points with straight lines. What is the area under it? Give 3 decimals."
    )
    table = Grid(POINT, [[f"{x:.1f}", f"{y:.1f}"] for x, y in points])
    idea = "Cut the area into upright strips, one under each line. Each is a trapezium."
    return numeric([prompt, table], {"points": points}, working, idea, _meaning(area))


def _meaning(area: Step) -> str:
    return (
        f"A random positive outscores a random negative {percent(area.value)} of the time, "
        "counting ties as half. Random scores would manage about 50%."
    )
