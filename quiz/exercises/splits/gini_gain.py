"""The Gini gain of one split."""

from quiz.exercises.splits._gain_problem import gain_problem
from quiz.problem.draw import Draw
from quiz.problem.problem import Problem
from quiz.working.formulas import GINI


def make(draw: Draw) -> Problem:
    return gain_problem(draw, GINI)
