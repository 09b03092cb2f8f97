"""The entropy of one set of rows."""

from quiz.exercises.impurity._impurity_problem import impurity_problem
from quiz.problem.kit import ENTROPY, Draw, Problem


def make(draw: Draw) -> Problem:
    return impurity_problem(draw, ENTROPY)
