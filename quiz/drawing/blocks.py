"""What a page is made of, before it is given a width. A plain string is a paragraph."""

from collections.abc import Sequence
from typing import NamedTuple

from quiz.drawing.trees import Sketch


class Grid(NamedTuple):
    header: Sequence[str]
    rows: Sequence[Sequence[object]]
    folds: bool = False  # a list of rows, which may continue in a second column


class Heading(NamedTuple):
    text: str


class Figure(NamedTuple):
    """Lines that must keep their shape."""

    lines: Sequence[str]


Block = str | Grid | Heading | Figure | Sketch
