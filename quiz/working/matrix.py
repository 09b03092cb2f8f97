"""A confusion matrix as a table."""

from collections.abc import Sequence

from engine.metrics import Confusion
from quiz.document.blocks import Grid


def matrix_grid(matrix: Confusion, transposed: bool = False) -> Grid:
    counts = matrix.counts.T if transposed else matrix.counts
    return cells_grid(matrix.classes, counts.tolist(), transposed)


def cells_grid(
    classes: Sequence[str], cells: Sequence[Sequence[object]], transposed: bool = False
) -> Grid:
    side, top = ("predicted", "actual") if transposed else ("actual", "predicted")
    rows = [[f"{side} {label}", *row] for label, row in zip(classes, cells, strict=True)]
    return Grid(["", *(f"{top}\n{label}" for label in classes)], rows)
