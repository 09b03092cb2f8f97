"""Problems on the scores that come from a confusion matrix."""

import math

from engine.metrics import Outcomes
from quiz.document.blocks import Block
from quiz.document.numbers import percent
from quiz.exercises.predictions import Results, defined, draw_results
from quiz.marking.mistakes import Mistake
from quiz.problem.draw import Draw
from quiz.problem.problem import Problem, numeric
from quiz.working.formulas import METRIC_FORMULAS
from quiz.working.steps import Step, Working

QUESTIONS = (
    "What is the {}?",
    "Work out the {}.",
    "Find the model's {}.",
    "What {} does it achieve?",
)


def precision(draw: Draw) -> Problem:
    results, working = draw_results(draw), Working()
    draw.require(results.outcomes.precision is not None, "the class is never predicted")
    tp, fp = (results.cell(working, cell) for cell in ("TP", "FP"))
    share = percent(_precision_step(working, results, tp, fp).value)
    return numeric(
        _asking(draw, "precision", results),
        results.given,
        working,
        "Look only at the rows predicted positive. What share of them truly are?",
        f"Of the rows predicted {results.positive}, {share} truly are.",
    )


def recall(draw: Draw) -> Problem:
    results, working = draw_results(draw), Working()
    draw.require(results.outcomes.recall is not None, "the class has too few rows")
    tp, fn = (results.cell(working, cell) for cell in ("TP", "FN"))
    share = percent(_recall_step(working, results, tp, fn).value)
    return numeric(
        _asking(draw, "recall", results),
        results.given,
        working,
        "Look only at the rows that are truly positive. What share of them are found?",
        f"Of the rows that are truly {results.positive}, {share} are found.",
    )


def f1(draw: Draw) -> Problem:
    results, working = draw_results(draw, lopsided=True), Working()
    draw.require(results.outcomes.tp, "no row is predicted rightly, so 2PR / (P + R) is 0/0")
    tp, fp, fn = (results.cell(working, cell) for cell in ("TP", "FP", "FN"))
    p, r = _precision_step(working, results, tp, fp), _recall_step(working, results, tp, fn)
    draw.prefer(draw.special == (p.value == r.value))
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
    idea = "Find precision and recall first. F1 is a mean of them that leans towards the lower."
    return numeric(_asking(draw, "F1 score", results), results.given, working, idea, meaning)


def accuracy(draw: Draw) -> Problem:
    results, working = draw_results(draw), Working()
    matrix = results.matrix
    hits, total = int(matrix.counts.trace()), sum(matrix.support)
    right = working.count(
        "Count",
        "Right predictions",
        hits,
        "rows whose predicted class is their actual class",
        sum="" if "truth" in results.given else " + ".join(map(str, matrix.counts.diagonal())),
        mistakes=[Mistake("errors-counted", total - hits)],
    )
    score = working.add(
        "Accuracy",
        "Accuracy",
        f"{right} / {total}",
        matrix.accuracy,
        formula="Accuracy = right predictions / all rows",
        mistakes=_not_accuracy(results),
    )
    question = draw.choice(QUESTIONS).format("accuracy")
    return numeric(
        [f"{results.opening} {question} Give 3 decimals.", results.table],
        results.given,
        working,
        "Every row counts, whatever its class. What share of them are predicted rightly?",
        f"The model is right on {percent(score.value)} of the rows; always guessing the commonest "
        f"class would be right on {percent(max(matrix.support) / total)}.",
    )


def _not_accuracy(results: Results) -> list[Mistake]:
    matrix = results.matrix
    total = sum(matrix.support)
    mistakes = [Mistake("error-rate-for-accuracy", 1 - int(matrix.counts.trace()) / total)]
    if len(matrix.classes) == 2:
        mistakes += defined(
            ("one-class-right-only", results.outcomes.tp / total),
            ("one-class-right-only", results.outcomes.tn / total),
            ("precision-for-accuracy", results.outcomes.precision),
            ("recall-for-accuracy", results.outcomes.recall),
        )
    return mistakes


def _precision_step(working: Working, results: Results, tp: Step, fp: Step) -> Step:
    return working.add(
        "Precision",
        "P",
        f"{tp} / ({tp} + {fp})",
        results.outcomes.precision,
        formula=METRIC_FORMULAS["precision"],
        mistakes=[
            *defined(("recall-for-precision", results.outcomes.recall)),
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
            *defined(("precision-for-recall", results.outcomes.precision)),
            *_other_class(results, "recall"),
            *_over_all_rows(results),
        ],
    )


def _other_class(results: Results, metric: str) -> list[Mistake]:
    if len(results.matrix.classes) > 2:
        return []
    return defined(("other-class-positive", getattr(Outcomes(*results.outcomes[::-1]), metric)))


def _over_all_rows(results: Results) -> list[Mistake]:
    outcomes = results.outcomes
    return [
        Mistake("divided-by-all-rows", outcomes.tp / sum(outcomes)),
        Mistake("accuracy-given", results.matrix.accuracy),
    ]


def _asking(draw: Draw, metric: str, results: Results) -> list[Block]:
    question = draw.choice(QUESTIONS).format(metric)
    return [f"{results.opening} {results.convention} {question} Give 3 decimals.", results.table]
