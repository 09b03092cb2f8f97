"""Problems on the scores that come from a confusion matrix."""

import math

from engine.metrics import Outcomes
from quiz.exercises.draw import Draw
from quiz.exercises.mistakes import Mistake
from quiz.exercises.predictions import Results, draw_results
from quiz.exercises.problem import Problem, numeric
from quiz.exercises.working import Step, Working
from quiz.formulas import METRIC_FORMULAS
from quiz.numbers import percent


def precision(draw: Draw) -> Problem:
    results, working = draw_results(draw), Working()
    tp, fp = (results.cell(working, cell) for cell in ("TP", "FP"))
    share = percent(_precision_step(working, results, tp, fp).value)
    meaning = f"Of the rows predicted {results.positive}, {share} truly are."
    return _asking("precision", results, working, meaning)


def recall(draw: Draw) -> Problem:
    results, working = draw_results(draw), Working()
    tp, fn = (results.cell(working, cell) for cell in ("TP", "FN"))
    share = percent(_recall_step(working, results, tp, fn).value)
    meaning = f"Of the rows that are truly {results.positive}, {share} are found."
    return _asking("recall", results, working, meaning)


def f1(draw: Draw) -> Problem:
    results, working = draw_results(draw, lopsided=True), Working()
    tp, fp, fn = (results.cell(working, cell) for cell in ("TP", "FP", "FN"))
    p, r = _precision_step(working, results, tp, fp), _recall_step(working, results, tp, fn)
    draw.require(draw.special == (p.value == r.value))
    score = working.add(
        "F1", "F1", f"2·{p}·{r} / ({p} + {r})", results.outcomes.f1, formula=METRIC_FORMULAS["f1"]
    )
    score.mistakes = [
        Mistake("arithmetic-mean", (p.value + r.value) / 2),
        Mistake("geometric-mean", math.sqrt(p.value * r.value)),
        Mistake("f1-without-2", score.value / 2),
        *_other_class(results, "f1"),
    ]
    lower = "precision" if p.value < r.value else "recall"
    meaning = f"F1 lies between precision and recall, nearer the lower one: here, {lower}."
    if p.value == r.value:
        meaning = "FP equals FN, so precision equals recall, and F1 equals both."
    return _asking("F1 score", results, working, meaning)


def _precision_step(working: Working, results: Results, tp: Step, fp: Step) -> Step:
    return working.add(
        "Precision",
        "P",
        f"{tp} / ({tp} + {fp})",
        results.outcomes.precision,
        formula=METRIC_FORMULAS["precision"],
        mistakes=[
            Mistake("recall-for-precision", results.outcomes.recall),
            *_other_class(results, "precision"),
            *_over_all_rows(results),
        ],
    )


def _recall_step(working: Working, results: Results, tp: Step, fn: Step) -> Step:
    return working.add(
        "Recall",
        "R",
        f"{tp} / ({tp} + {fn})",
        results.outcomes.recall,
        formula=METRIC_FORMULAS["recall"],
        mistakes=[
            Mistake("precision-for-recall", results.outcomes.precision),
            *_other_class(results, "recall"),
            *_over_all_rows(results),
        ],
    )


def _other_class(results: Results, metric: str) -> list[Mistake]:
    if len(results.matrix.classes) > 2:
        return []
    return [Mistake("other-class-positive", getattr(Outcomes(*results.outcomes[::-1]), metric))]


def _over_all_rows(results: Results) -> list[Mistake]:
    outcomes = results.outcomes
    return [
        Mistake("divided-by-all-rows", outcomes.tp / sum(outcomes)),
        Mistake("accuracy-given", results.matrix.accuracy),
    ]


def _asking(metric: str, results: Results, working: Working, meaning: str) -> Problem:
    rest = ", and the others as negative" if len(results.matrix.classes) > 2 else ""
    question = (
        f"Take '{results.positive}' as positive{rest}. What is the {metric}? Give 3 decimals."
    )
    return numeric(
        [f"{results.opening} {question}", results.table],
        results.given,
        working,
        "Find the cells of the matrix for the positive class first.",
        meaning,
    )
