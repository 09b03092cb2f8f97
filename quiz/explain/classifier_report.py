"""The working behind a classifier's scores. Sums are in counts, so rounding never builds up."""

import re
from collections.abc import Mapping, Sequence
from itertools import pairwise

from rich.text import Text

from engine.metrics import METRICS, Confusion, Metric, Outcomes
from engine.roc import Pairs, Roc
from quiz.document.blocks import Block, Grid, Heading, RocPlot
from quiz.document.numbers import counted, fixed, listed
from quiz.render.terminal import hanging, lay_out, pad, spread, wrap
from quiz.working.formulas import METRIC_FORMULAS
from quiz.working.matrix import matrix_grid

MARGIN = 13
MAX_ROWS = 20  # of ROC points or kinds of error, before they are summarised
MAX_TERMS = 8  # in a sum that is written out

WRITTEN = METRIC_FORMULAS | {"f1": f"{METRIC_FORMULAS['f1']} = 2·TP / (2·TP + FP + FN)"}
# Each metric's name, and what has happened when it is 0/0.
NAMES = {
    "accuracy": ("Accuracy", "There are no rows."),
    "precision": ("Precision", "No row is predicted positive."),
    "recall": ("Recall", "No row is truly positive."),
    "specificity": ("Specificity", "No row is truly negative."),
    "false_positive_rate": ("FP rate", "No row is truly negative."),
    "f1": ("F1", "No row is positive, either truly or as predicted."),
}


def outcome_lines(outcomes: Outcomes, width: int, *, tn_known: bool = True) -> list[Text]:
    """The matrix and every metric's working, from the four counts alone."""
    tp, fp, fn, tn = (f"{cell.upper()} = {count}" for cell, count in outcomes._asdict().items())
    rows = [["actual positive", tp, fn], ["actual negative", fp, tn if tn_known else "TN = ?"]]
    lines = lay_out([Grid(["", "predicted\npositive", "predicted\nnegative"], rows)], width)
    lines += metric_lines(outcomes, list(NAMES) if tn_known else METRICS, width)
    if not tn_known:
        lines += _after(["Accuracy, specificity and the FP rate need TN as well."], width)
    return lines


def metric_lines(outcomes: Outcomes, metrics: Sequence[str], width: int) -> list[Text]:
    lines = []
    for metric in metrics:
        (name, reason), value = NAMES[metric], getattr(outcomes, metric)
        remark = reason if value is None else ""
        if metric == "f1" and value == 0:
            remark = "With TP = 0 only the form in counts has a value."
        lines += _step(name, WRITTEN[metric], _put_in(metric, outcomes), value, width, remark)
    return lines


def matrix_lines(matrix: Confusion, positive: str | None, width: int) -> list[Text]:
    """The matrix, the positive class's metrics if there is one, and otherwise every class's."""
    if len(matrix.classes) == 2 and positive == matrix.classes[1]:
        matrix = Confusion(matrix.classes[::-1], matrix.counts[::-1, ::-1])  # TP at the top left
    lines = lay_out([Heading("Confusion matrix"), matrix_grid(matrix)], width)
    if max(line.cell_len for line in lines) > width:
        lines = lay_out(_commonest_errors(matrix), width)
    if positive is not None and len(matrix.classes) <= 2:
        return lines + _positive_lines(matrix.outcomes(positive), positive, list(NAMES), width)
    right = f"{matrix.counts.trace()} / {matrix.counts.sum()}"
    lines += _step("Accuracy", "rows predicted rightly / all rows", right, matrix.accuracy, width)
    if positive is not None:
        lines += _positive_lines(matrix.outcomes(positive), positive, list(NAMES)[1:], width)
    return lines + _class_lines(matrix, width)


def roc_lines(roc: Roc, pairs: Pairs, width: int) -> list[Text]:
    blocks: list[Block] = [Heading("ROC curve")]
    fpr, tpr = roc.fpr, roc.tpr
    if fpr is None or tpr is None:
        absent = "negative" if fpr is None else "positive"
        blocks.append(f"No row is truly {absent}: there is no curve, and AUC is undefined (0/0).")
        return lay_out(blocks, width)
    last = len(tpr) - 1
    shown = range(last + 1) if last <= MAX_ROWS else [round(last * n / 10) for n in range(11)]
    some = "" if last <= MAX_ROWS else f" Here are {len(shown)} of the {last + 1:,} points."
    rows = [
        [f"{roc.thresholds[i]:.15g}" if i else "∞", roc.tp[i], roc.fp[i]]
        + [fixed(float(rate[i])) for rate in (tpr, fpr)]
        for i in shown
    ]
    blocks += [
        "A row is predicted positive when its score ≥ the threshold.\n"
        f"TPR = TP / {roc.positives} and FPR = FP / {roc.negatives}.{some}",
        Grid(["Threshold", "TP", "FP", "TPR", "FPR"], rows),
        RocPlot(list(zip(fpr.tolist(), tpr.tolist(), strict=True))),
        f"{counted(roc.positives, 'positive')} and {counted(roc.negatives, 'negative')} make "
        f"{counted(pairs.total, 'pair')}. The positive scores higher in {pairs.higher:,}, "
        f"and ties in {pairs.tied:,}.",
    ]
    written = f"({pairs.higher} + {pairs.tied}/2) / {pairs.total}"
    lines = lay_out(blocks, width)
    lines += _step("AUC", "AUC = (higher + ties/2) / pairs", written, pairs.auc, width)
    if last <= MAX_ROWS and 0 < len(strips := _strips(roc)) <= MAX_TERMS:
        formula = "AUC = Σ width · mean height, over the strips under the curve"
        lines += _step("As an area", formula, " + ".join(strips), pairs.auc, width)
    return lines


def _strips(roc: Roc) -> list[str]:
    """A rectangle for each step to the right, and a trapezium for each tie."""
    strips = []
    for (fp, tp), (next_fp, next_tp) in pairwise(zip(roc.fp, roc.tp, strict=True)):
        left, right = f"{tp}/{roc.positives}", f"{next_tp}/{roc.positives}"
        height = f"({left})" if tp == next_tp else f"({left} + {right})/2"
        if next_fp > fp:
            strips.append(f"({next_fp - fp}/{roc.negatives})·{height}")
    return strips


def _positive_lines(
    outcomes: Outcomes, positive: str, metrics: Sequence[str], width: int
) -> list[Text]:
    counts = listed(f"{cell.upper()} = {count}" for cell, count in outcomes._asdict().items())
    opening = _after([f"With '{positive}' as positive: {counts}."], width)
    return opening + metric_lines(outcomes, metrics, width)


def _class_lines(matrix: Confusion, width: int) -> list[Text]:
    each = {label: matrix.outcomes(label) for label in matrix.classes}
    rows = [
        [label, *outcomes[:3], *(_cell(metric, outcomes) for metric in METRICS)]
        for label, outcomes in each.items()
    ]
    blocks: list[Block] = [
        Heading("Each class as positive, against the rest"),
        "\n".join(WRITTEN[metric] for metric in METRICS),
        Grid(["Class", "TP", "FP", "FN", *(NAMES[metric][0] for metric in METRICS)], rows),
        Heading("Averages"),
        "Macro counts the classes equally; weighted, by their actual rows (TP + FN).",
    ]
    lines = _after(blocks, width)
    for metric in METRICS:
        lines += _average_lines(matrix, each, metric, width)
    return lines


def _average_lines(
    matrix: Confusion, each: Mapping[str, Outcomes], metric: Metric, width: int
) -> list[Text]:
    terms = [_fraction(metric, outcomes) for outcomes in each.values()]
    weighted = [f"{n}·({term})" for n, term in zip(matrix.support, terms, strict=True) if n]
    undefined = [f"'{label}'" for label, own in each.items() if getattr(own, metric) is None]
    lines = []
    for name, parts, whole, value in (
        ("macro", terms, len(terms), matrix.macro(metric)),
        ("weighted", weighted, sum(matrix.support), matrix.weighted(metric)),
    ):
        parts = parts if len(parts) <= MAX_TERMS else [*parts[:2], "…", parts[-1]]
        lines += _equation(f"{name} = ({' + '.join(parts)}) / {whole}", value, width - MARGIN)
    if undefined:
        never = "predicted" if metric == "precision" else "truly"
        named = listed(undefined if len(undefined) <= 4 else [*undefined[:3], "others"], "or")
        remark = f"No row is {never} {named}. scikit-learn would count the 0/0 as 0, and warn."
        lines += wrap(Text(remark, "muted"), width - MARGIN)
    return _labelled(NAMES[metric][0], lines, width)


def _commonest_errors(matrix: Confusion) -> list[Block]:
    errors = [
        (truth, predicted, count)
        for truth, row in zip(matrix.classes, matrix.counts.tolist(), strict=True)
        for predicted, count in zip(matrix.classes, row, strict=True)
        if count and truth != predicted
    ]
    errors.sort(key=lambda error: -error[2])
    opening = "The matrix is too wide to show; --json has all of it."
    if not errors:
        return [f"{opening} Every row is predicted rightly."]
    which = "Its errors" if len(errors) <= MAX_ROWS else f"The {MAX_ROWS} commonest errors"
    return [f"{opening} {which}:", Grid(["Actual", "Predicted", "Rows"], errors[:MAX_ROWS])]


def _put_in(metric: str, outcomes: Outcomes) -> str:
    in_counts = WRITTEN[metric].rpartition("= ")[2]
    return re.sub("[TF][PN]", lambda cell: str(getattr(outcomes, cell[0].lower())), in_counts)


def _fraction(metric: Metric, outcomes: Outcomes) -> str:
    tp, fp, fn, _ = outcomes
    part, rest = {"precision": (tp, fp), "recall": (tp, fn), "f1": (2 * tp, fp + fn)}[metric]
    return f"{part}/{part + rest}"


def _cell(metric: Metric, outcomes: Outcomes) -> str:
    value = getattr(outcomes, metric)
    return "undefined (0/0)" if value is None else f"{_fraction(metric, outcomes)} = {fixed(value)}"


def _step(
    name: str, formula: str, written: str, value: float | None, width: int, remark: str = ""
) -> list[Text]:
    room = width - MARGIN
    lines = wrap(Text(formula, "muted"), room) + _equation(written, value, room)
    return _labelled(name, lines + (wrap(Text(remark, "muted"), room) if remark else []), width)


def _equation(written: str, value: float | None, width: int) -> list[Text]:
    result = Text("undefined (0/0)" if value is None else pad(f"= {fixed(value)}", 7), "strong")
    *first, last = wrap(Text(written), width)
    if last.cell_len + result.cell_len >= width:
        first, last = [*first, last], Text()
    return [*first, spread(last, result, width)]


def _labelled(name: str, parts: Sequence[Text], width: int) -> list[Text]:
    lines = [Text()]
    for number, part in enumerate(parts):
        lead = Text.assemble((pad("" if number else name, MARGIN), "strong"))
        lines += hanging(lead, part, width)
    return lines


def _after(blocks: Sequence[Block], width: int) -> list[Text]:
    return [Text(), *lay_out(blocks, width)]
