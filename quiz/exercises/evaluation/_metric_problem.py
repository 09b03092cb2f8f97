"""What the problems on precision, recall, F1 and accuracy share."""

from engine.metrics import Outcomes
from quiz.document.blocks import Block
from quiz.exercises.evaluation._draw_predictions import Results, defined
from quiz.problem.kit import Draw, Mistake, Step, Working
from quiz.working.metrics import metric_step

QUESTIONS = (
    "What is the {}?",
    "Work out the {}.",
    "Find the model's {}.",
    "What {} does it achieve?",
)


def marked_precision(working: Working, results: Results, tp: Step, fp: Step) -> Step:
    step = metric_step(working, "precision", results.outcomes, tp=tp, fp=fp)
    step.mistakes = _mistakes(results, "precision", "recall")
    return step


def marked_recall(working: Working, results: Results, tp: Step, fn: Step) -> Step:
    step = metric_step(working, "recall", results.outcomes, tp=tp, fn=fn)
    step.mistakes = _mistakes(results, "recall", "precision")
    return step


def other_class(results: Results, metric: str) -> list[Mistake]:
    if len(results.matrix.classes) > 2:
        return []
    return defined(("other-class-positive", getattr(Outcomes(*results.outcomes[::-1]), metric)))


def _mistakes(results: Results, metric: str, confused_with: str) -> list[Mistake]:
    outcomes = results.outcomes
    return [
        *defined((f"{confused_with}-for-{metric}", getattr(outcomes, confused_with))),
        *other_class(results, metric),
        Mistake("divided-by-all-rows", outcomes.tp / sum(outcomes)),
        Mistake("accuracy-given", results.matrix.accuracy),
    ]


def asking(draw: Draw, metric: str, results: Results) -> list[Block]:
    question = draw.choice(QUESTIONS).format(metric)
    return [f"{results.opening} {results.convention} {question} Give 3 decimals.", results.table]
