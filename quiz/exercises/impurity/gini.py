"""The Gini impurity of one set of rows."""

from quiz.exercises.impurity._impurity_problem import impurity_problem
from quiz.problem.draw import Draw
from quiz.problem.problem import Problem
from quiz.working.formulas import GINI


def make(draw: Draw) -> Problem:
    return impurity_problem(draw, GINI)
