"""A classifier's results, drawn and presented for the problems on evaluation."""

from typing import Any, NamedTuple

import numpy as np

from engine.metrics import Confusion, Outcomes
from quiz.drawing.blocks import Block, Grid
from quiz.drawing.matrix import matrix_grid
from quiz.exercises.draw import Draw
from quiz.exercises.mistakes import Mistake
from quiz.exercises.working import Step, Working


class Results(NamedTuple):
    matrix: Confusion
    positive: str
    opening: str
    table: Block
    given: dict[str, Any]

    @property
    def outcomes(self) -> Outcomes:
        return self.matrix.outcomes(self.positive)

    def cell(self, working: Working, cell: str) -> Step:
        """The step that finds TP, FP, FN or TN."""
        positive, outcomes = self.positive, self.outcomes
        truly = positive if cell in ("TP", "FN") else f"not {positive}"
        called = positive if cell in ("TP", "FP") else f"not {positive}"
        value = getattr(outcomes, cell.lower())
        step = working.count("Count", cell, value, f"truly {truly}, predicted {called}")
        if cell in ("FP", "FN"):
            step.mistakes = [Mistake("fp-fn-swapped", outcomes.fn if cell == "FP" else outcomes.fp)]
        return step


def draw_results(draw: Draw, level: int | None = None, *, lopsided: bool = False) -> Results:
    """Level 1 gives the matrix, level 2 rows to count, and level 3 a matrix of three classes."""
    level = level or draw.level
    classes = draw.classes(3 if level == 3 else 2)
    right, wrong = ((1, 7), (1, 5)) if level == 2 else ((6, 60), (1, draw.choice((12, 25, 40))))
    counts = np.array(
        [[draw.randint(*right if a == b else wrong) for a in classes] for b in classes]
    )
    rare = draw.settled(((0, 1), (1, 0)))
    if draw.special:
        counts[rare] = counts.T[rare] if lopsided else 0
    elif lopsided:
        # The means of precision and recall differ only when one kind of error is far commoner.
        errors = counts.T if rare[0] else counts
        errors[0, 1:] //= 5
        errors[1:, 0] += right[1] // 3
    matrix, total = Confusion(classes, counts), int(counts.sum())
    draw.require(counts.trace() >= total / 2 and (level != 2 or 8 <= total <= 18))
    positive = draw.choice(classes) if level == 3 and not lopsided else classes[0]
    opening = f"{draw.scenario.model} is tested on {total} {draw.scenario.things}."
    given = {"classes": classes, "positive": positive, "matrix": counts.tolist()}
    given |= matrix.outcomes(positive)._asdict()
    if level != 2:
        # Books disagree on which way round the matrix goes, so learners should read the labels.
        return Results(matrix, positive, opening, matrix_grid(matrix, draw.random() < 0.25), given)
    pairs = [
        [truth, predicted]
        for truth, row in zip(classes, counts, strict=True)
        for predicted, count in zip(classes, row, strict=True)
        for _ in range(count)
    ]
    draw.shuffle(pairs)
    given |= {"truth": [pair[0] for pair in pairs], "predicted": [pair[1] for pair in pairs]}
    return Results(
        matrix, positive, opening, Grid(["Actual", "Predicted"], pairs, folds=True), given
    )
