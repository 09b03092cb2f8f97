"""Filling in a confusion matrix."""

from quiz.exercises.evaluation._draw_predictions import CELLS, Results, against_the_rest, short_list
from quiz.marking.numbers import Numbers
from quiz.problem.kit import Draw, Mistake, Problem, Working
from quiz.working.metrics import matrix_grid


def make(draw: Draw) -> Problem:
    """Two classes; then one class against two others; then all nine cells."""
    results, working = short_list(draw, 2 if draw.level == 1 else 3), Working()
    whole = draw.level == 3 and len(results.matrix.classes) == 3
    question, mistakes = (_nine_cells if whole else _four_cells)(results, working)
    steps, matrix = working.steps, results.matrix
    names, counts = [step.name for step in steps], tuple(step.value for step in steps)
    if not whole:
        matrix = against_the_rest(matrix, results.positive)
    working.say("Matrix", matrix_grid(matrix))
    return Problem(
        [f"{results.opening} {question}", results.table],
        results.given | {"every_class": whole},
        working,
        Numbers(names, counts, places=0, columns=3 if whole else 2),
        "Each example goes in one cell: "
        "its actual class picks the row, and its prediction the column.",
        f"The diagonal holds {matrix.counts.trace()} of the {sum(matrix.support)} examples. "
        "Any example off it is an error.",
        mistakes,
        follows=lambda own: tuple(own[str(step)] for step in steps),
    )


def _four_cells(results: Results, working: Working) -> tuple[str, list[Mistake]]:
    steps = [results.cell(working, cell) for cell in CELLS]
    tp, fp, fn, tn = results.outcomes
    mistakes = [
        Mistake("fp-fn-swapped", (tp, fp, fn, tn)),
        Mistake("other-class-positive", (tn, fp, fn, tp)),
    ]
    exact = int(results.matrix.counts.trace()) - tp
    steps[-1].mistakes = [Mistake("tn-diagonal-only", exact)]
    mistakes.append(Mistake("tn-diagonal-only", (tp, fn, fp, exact)))
    question = "Give the confusion matrix as four counts, in the order TP, FN, FP, TN."
    return f"{results.convention} {question}", mistakes


def _nine_cells(results: Results, working: Working) -> tuple[str, list[Mistake]]:
    classes, counts = results.matrix.classes, results.matrix.counts
    for i, truth in enumerate(classes):
        for j, called in enumerate(classes):
            turned = [Mistake("matrix-transposed", int(counts[j, i]))]
            remark = f"truly {truth}, predicted {called}"
            working.count("Count", f"{truth}→{called}", counts[i, j], remark, mistakes=turned)
    question = (
        "Give the nine counts of the confusion matrix, row by row: a row for each actual class "
        f"and a column for each predicted class, both in the order {', '.join(classes)}."
    )
    return question, [Mistake("matrix-transposed", tuple(counts.T.ravel().tolist()))]
