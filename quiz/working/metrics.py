"""A confusion matrix as a table, and the working for the scores that come from it.

Each count is an earlier step, or a plain number where the counting is not shown.
"""

import re
from collections.abc import Sequence

from engine.metrics import Confusion, Outcomes
from quiz.document.blocks import Grid
from quiz.working.formulas import METRIC_FORMULAS
from quiz.working.steps import Step, Working

Count = Step | int

METRIC_NAMES = {
    "accuracy": "Accuracy",
    "precision": "Precision",
    "recall": "Recall",
    "specificity": "Specificity",
    "false_positive_rate": "FP rate",
    "f1": "F1",
}
# F1 can be found without P and R, and then has a value even when TP is 0.
IN_COUNTS = METRIC_FORMULAS | {"f1": "F1 = 2·TP / (2·TP + FP + FN)"}


def counts_put_in(metric: str, outcomes: Outcomes, **counted: Count) -> tuple[str, str]:
    """The metric's symbol, and its sum."""
    symbol, formula = IN_COUNTS[metric].split(" = ")
    counts = outcomes._asdict() | counted
    return symbol, re.sub("[TF][PN]", lambda cell: str(counts[cell[0].lower()]), formula)


def metric_step(working: Working, metric: str, outcomes: Outcomes, **counted: Count) -> Step:
    """`counted` gives the steps that found any of tp, fp, fn and tn."""
    symbol, written = counts_put_in(metric, outcomes, **counted)
    value = getattr(outcomes, metric)
    return working.add(METRIC_NAMES[metric], symbol, written, value, formula=IN_COUNTS[metric])


def f1_step(working: Working, outcomes: Outcomes, p: Step, r: Step) -> Step:
    return working.add(
        "F1",
        "F1",
        f"2·{p}·{r} / ({p} + {r})",
        outcomes.f1,
        redo=lambda p, r, *_: 2 * p * r / (p + r),
        formula=METRIC_FORMULAS["f1"],
    )


def rate_steps(working: Working, outcomes: Outcomes, **counted: Count) -> tuple[Step, Step]:
    """FPR and TPR, for a ROC plot. TPR is the recall under another name."""
    with working.one_stage("Rates"):
        fpr = metric_step(working, "false_positive_rate", outcomes, **counted)
        tpr = metric_step(working, "recall", outcomes, **counted)
    tpr.name, tpr.formula = "TPR", tpr.formula.replace("R =", "TPR =")
    return fpr, tpr


def accuracy_step(
    working: Working,
    accuracy: float | None,
    right: Count | str,
    total: Count,
    whose: str = "",
    formula: str = "Accuracy = right predictions / all rows",
) -> Step:
    name = f"{whose}'s accuracy" if whose else "Accuracy"
    return working.add(whose or name, name, f"{right} / {total}", accuracy, formula=formula)


def matrix_grid(matrix: Confusion, transposed: bool = False) -> Grid:
    counts = matrix.counts.T if transposed else matrix.counts
    return cells_grid(matrix.classes, counts.tolist(), transposed)


def cells_grid(
    classes: Sequence[str], cells: Sequence[Sequence[object]], transposed: bool = False
) -> Grid:
    side, top = ("predicted", "actual") if transposed else ("actual", "predicted")
    rows = [[f"{side} {label}", *row] for label, row in zip(classes, cells, strict=True)]
    return Grid(["", *(f"{top}\n{label}" for label in classes)], rows)
