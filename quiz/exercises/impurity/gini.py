"""The Gini impurity of one set of rows."""

from quiz.exercises.impurity._impurity_problem import impurity_problem
from quiz.problem.kit import GINI, Draw, Problem


def make(draw: Draw) -> Problem:
    return impurity_problem(draw, GINI)
