"""The names that a kind of problem is written with, in one import.

A kind takes its numbers from a `Draw`, writes each `Step` in a `Working`, lists each likely
`Mistake`, and returns a `Problem`. They are not in `__init__.py`, because they load numpy.
"""

from quiz.marking.choices import Choice
from quiz.marking.mistakes import Mistake
from quiz.problem.draw import Draw
from quiz.problem.problem import Problem, numeric
from quiz.working.formulas import ENTROPY, GINI
from quiz.working.steps import Step, Working, added

__all__ = [
    "ENTROPY", "GINI", "Choice", "Draw", "Mistake", "Problem", "Step", "Working", "added",
    "numeric",
]  # fmt: skip
