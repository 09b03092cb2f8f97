"""The Gini gain of one split."""

from quiz.exercises.splits._gain_problem import gain_problem
from quiz.problem.kit import GINI, Draw, Problem


def make(draw: Draw) -> Problem:
    return gain_problem(draw, GINI)
