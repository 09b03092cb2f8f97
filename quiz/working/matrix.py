"""A confusion matrix as a table."""

from engine.metrics import Confusion
from quiz.document.blocks import Grid


def matrix_grid(matrix: Confusion, transposed: bool = False) -> Grid:
    side, top = ("predicted", "actual") if transposed else ("actual", "predicted")
    counts = matrix.counts.T if transposed else matrix.counts
    rows = [
        [f"{side} {label}", *row]
        for label, row in zip(matrix.classes, counts.tolist(), strict=True)
    ]
    return Grid(["", *(f"{top}\n{label}" for label in matrix.classes)], rows)
