"""What rare positives do to accuracy."""

from quiz.document.blocks import Block
from quiz.document.numbers import percent, trimmed
from quiz.exercises.evaluation._draw_predictions import Results, rare_positives
from quiz.problem.kit import Draw, Mistake, Problem, Step, Working, numeric
from quiz.working.formulas import METRIC_FORMULAS
from quiz.working.metrics import accuracy_step

GUESS_IDEA = "A guess that is always negative is right on every negative row, and on no other."


def make(draw: Draw) -> Problem:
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
    guess.mistakes += [Mistake("guess-from-predictions", (fn + tn) / total)]
    right, formula = f"({found['TP']} + {found['TN']})", METRIC_FORMULAS["accuracy"]
    model = accuracy_step(working, results.matrix.accuracy, right, total, "Model", formula)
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
    formula = "Guess's accuracy = truly negative rows / all rows"
    guess = accuracy_step(working, negatives.value / total, negatives, total, "Guess", formula)
    guess.mistakes = [Mistake("guess-error-given", 1 - guess.value), Mistake("guess-as-coin", 0.5)]
    return guess


def _counts_read(results: Results, working: Working) -> str:
    _, fp, tn = (results.cell(working, cell) for cell in ("TP", "FP", "TN"))
    negatives = results.matrix.support[1]
    working.count(
        "Count", "Negatives", negatives, sum=f"{fp} + {tn}", formula="Negatives = FP + TN"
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
