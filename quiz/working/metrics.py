"""The working for the scores that come from a confusion matrix.

Each count is an earlier step, or a plain number where the counting is not shown.
"""

from engine.metrics import Outcomes
from quiz.working.formulas import METRIC_FORMULAS
from quiz.working.steps import Step, Working

Count = Step | int


def precision_step(working: Working, outcomes: Outcomes, tp: Count, fp: Count) -> Step:
    written, formula = f"{tp} / ({tp} + {fp})", METRIC_FORMULAS["precision"]
    return working.add("Precision", "P", written, outcomes.precision, formula=formula)


def recall_step(working: Working, outcomes: Outcomes, tp: Count, fn: Count) -> Step:
    written, formula = f"{tp} / ({tp} + {fn})", METRIC_FORMULAS["recall"]
    return working.add("Recall", "R", written, outcomes.recall, formula=formula)


def f1_step(working: Working, outcomes: Outcomes, p: Step, r: Step) -> Step:
    written = f"2·{p}·{r} / ({p} + {r})"
    return working.add("F1", "F1", written, outcomes.f1, formula=METRIC_FORMULAS["f1"])


def accuracy_step(working: Working, accuracy: float | None, right: Count, total: Count) -> Step:
    formula = "Accuracy = right predictions / all rows"
    return working.add("Accuracy", "Accuracy", f"{right} / {total}", accuracy, formula=formula)
