"""Problems on the confusion matrix itself: filling it in, and what rare positives do to it."""

from quiz.document.blocks import Block
from quiz.document.numbers import listed, percent, trimmed
from quiz.exercises.predictions import (
    CELLS,
    Results,
    against_the_rest,
    opening,
    rare_positives,
    short_list,
    two_by_two,
)
from quiz.exercises.rearranging import (
    from_accuracy,
    from_both,
    from_denominator,
    with_exact,
    with_gap,
)
from quiz.marking.mistakes import Mistake
from quiz.marking.numbers import Numbers
from quiz.problem.draw import Draw
from quiz.problem.problem import Problem, numeric
from quiz.working.formulas import METRIC_FORMULAS
from quiz.working.matrix import matrix_grid
from quiz.working.steps import Step, Working

GUESS_IDEA = "A guess that is always negative is right on every negative row, and on no other."


def confusion(draw: Draw) -> Problem:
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


def imbalance(draw: Draw) -> Problem:
    """The always-negative guess alone; then against a matrix; then against a model's rates."""
    results, working = rare_positives(draw), Working()
    if draw.level == 1:
        return _guess_alone(results)
    from_rates = draw.level == 3 and not draw.own
    facts = _counts_from_rates(results, working) if from_rates else _counts_read(results, working)
    tp, fp, fn, tn = results.outcomes
    total, (rare, common) = sum(results.outcomes), results.matrix.classes
    found = {step.name: step for step in working.steps}
    guess = _guess_step(working, results, found["Negatives"])
    guess.mistakes = [*guess.mistakes, Mistake("guess-from-predictions", (fn + tn) / total)]
    model = working.add(
        "Model",
        "Model's accuracy",
        f"({found['TP']} + {found['TN']}) / {total}",
        results.matrix.accuracy,
        formula=METRIC_FORMULAS["accuracy"],
    )
    lead = working.add("Compare", "Difference", f"{model} − {guess}", (tp - fp) / total)
    lead.mistakes = [
        Mistake("guess-minus-model", -lead.value),
        Mistake("guess-as-coin", model.value - 0.5),
        Mistake("guess-from-predictions", model.value - (fn + tn) / total),
        Mistake("model-accuracy-given", model.value),
    ]
    prompt = (
        f"{results.opening} {facts} What is its accuracy minus that of always guessing "
        f"'{common}'? Give a proportion, which may be negative, to 3 decimals."
    )
    verdict = "beats" if tp > fp else "loses to" if tp < fp else "ties with"
    meaning = (
        f"On accuracy the model {verdict} a guess that finds no '{rare}' row at all. Accuracy "
        f"does not show how many are found: the model's recall is {percent(tp / (tp + fn))}."
    )
    blocks: list[Block] = [prompt] if from_rates else [prompt, results.table]
    return numeric(blocks, results.given | {"compare": True}, working, GUESS_IDEA, meaning)


def _guess_alone(results: Results) -> Problem:
    working, (rare, common) = Working(), results.matrix.classes
    positives, negatives = results.matrix.support
    rest = f"{positives + negatives} − {positives}"
    step = working.count("Count", "Negatives", negatives, f"rows that are truly {common}", sum=rest)
    guess = _guess_step(working, results, step)
    prompt = (
        f"{results.opening} The true class is '{rare}' for {positives} of them, and '{common}' "
        f"for the rest. What accuracy would it have if it always guessed '{common}'? "
        "Give a proportion, to 3 decimals."
    )
    meaning = (
        f"The guess is right on {percent(guess.value)} of the rows, yet its recall for "
        f"'{rare}' is 0."
    )
    return numeric([prompt], results.given | {"compare": False}, working, GUESS_IDEA, meaning)


def _guess_step(working: Working, results: Results, negatives: Step) -> Step:
    total = sum(results.outcomes)
    guess = working.add(
        "Guess",
        "Guess's accuracy",
        f"{negatives} / {total}",
        negatives.value / total,
        formula="Guess's accuracy = truly negative rows / all rows",
    )
    guess.mistakes = [Mistake("guess-error-given", 1 - guess.value), Mistake("guess-as-coin", 0.5)]
    return guess


def _counts_read(results: Results, working: Working) -> str:
    _, fp, tn = (results.cell(working, cell) for cell in ("TP", "FP", "TN"))
    working.count(
        "Count",
        "Negatives",
        results.matrix.support[1],
        sum=f"{fp} + {tn}",
        formula="Negatives = FP + TN",
    )
    return results.convention


def _counts_from_rates(results: Results, working: Working) -> str:
    tp, fp, fn, tn = results.outcomes
    rare, total = results.positive, sum(results.outcomes)
    share, found, flagged = (tp + fn) / total, tp / (tp + fn), fp / (fp + tn)
    positives = working.count("Count", "Positives", tp + fn, sum=f"{trimmed(share)} × {total}")
    negatives = working.count("Count", "Negatives", fp + tn, sum=f"{total} − {positives}")
    working.count("Count", "TP", tp, sum=f"{trimmed(found)} × {positives}")
    working.count("Count", "TN", tn, sum=f"(1 − {trimmed(flagged)}) × {negatives}")
    return (
        f"Only {percent(share)} are truly '{rare}', the positive class. It finds {percent(found)} "
        f"of these, and wrongly calls {percent(flagged)} of the negatives '{rare}'."
    )


def missing_cell(draw: Draw) -> Problem:
    """From precision or recall; then from accuracy or F1; then with no cell given at all."""
    draw.without_table("given metrics")
    choices = {1: ("precision", "recall"), 2: ("accuracy", "f1"), 3: ("precision recall",)}
    metrics = draw.settled(choices[draw.level]).split()
    outcomes, working, classes = with_exact(draw, *metrics), Working(), draw.classes(2)
    values = {name: trimmed(getattr(outcomes, name)) for name in metrics}
    cells = {"precision": ["FP"], "recall": ["FN"], "accuracy": ["TP", "TN"], "f1": ["FP", "FN"]}
    cell = "TN" if draw.level == 3 else draw.choice(cells[metrics[0]])
    counts = {name: getattr(outcomes, name.lower()) for name in CELLS}
    stated = listed(f"its {name.replace('f1', 'F1')} is exactly {v}" for name, v in values.items())
    told = f"With '{classes[0]}' as positive, {stated}."
    known = {name: count for name, count in counts.items() if name != cell}
    prompt: list[Block]
    if draw.level == 3:
        known = {"rows": sum(outcomes), "positives": outcomes.tp + outcomes.fn}
        prompt = [
            f"{opening(draw, sum(outcomes))} The true class is '{classes[0]}' for "
            f"{known['positives']} of them. {told} How many true negatives are there?"
        ]
        from_both(working, outcomes, values)
    else:
        lost = draw.choice(("is smudged", "has been lost", "was left blank"))
        prompt = [
            f"{draw.scenario.model} is tried on some {draw.scenario.things}, but one cell of "
            f"its confusion matrix {lost}. {told} What whole number belongs there?",
            with_gap(classes, known),
        ]
        if "accuracy" in values:
            from_accuracy(working, counts, cell, values["accuracy"])
        else:
            from_denominator(working, counts, cell, metrics[0], values[metrics[0]])
    working.say("Matrix", matrix_grid(two_by_two(classes, outcomes)))
    return numeric(
        prompt,
        {"asked": cell, "known": known, "metrics": values},
        working,
        "Write out each metric's formula, put in what you know, and solve for what is left.",
        f"To check it, put {cell} = {counts[cell]} in the matrix and work forwards: {stated}.",
    )
