"""Makes a problem from a kind, a level and a seed, redrawing until it can be marked fairly."""

from collections.abc import Callable, Sequence
from importlib import import_module
from itertools import combinations

from quiz.exercises.catalogue import Kind
from quiz.exercises.draw import Draw, Redraw
from quiz.exercises.mistakes import Mistake
from quiz.exercises.problem import Problem
from quiz.marking.answers import Answer

MAX_DRAWS = 5000


def function_of(kind: Kind) -> Callable[[Draw], Problem]:
    module, name = kind.function.split(".")
    function: Callable[[Draw], Problem] = getattr(import_module(f"{__package__}.{module}"), name)
    return function


def generate(kind: Kind, level: int, seed: int) -> Problem:
    draw = Draw(kind.name, level, seed)
    function = function_of(kind)
    for _ in range(MAX_DRAWS):
        try:
            problem = function(draw.again())
            _make_fair(problem)
        except Redraw:
            continue
        problem.kind, problem.level, problem.seed = kind.name, level, seed
        return problem
    raise AssertionError(f"no fair {kind.name} problem at level {level} for seed {seed}")


def _make_fair(problem: Problem) -> None:
    answer = problem.answer
    problem.mistakes = _that_apply(problem.mistakes, answer)
    if _unclear(problem.mistakes, answer):
        raise Redraw
    results = problem.working.by_hand()
    for step in problem.working.steps:
        if not step.answer.accepts(results[str(step)]):
            raise Redraw  # Honest rounding would be marked wrong.
        mistakes = _that_apply(step.mistakes, step.answer)
        unclear = _unclear(mistakes, step.answer)
        step.mistakes = [mistake for mistake in mistakes if mistake not in unclear]


def _that_apply(mistakes: Sequence[Mistake], answer: Answer) -> list[Mistake]:
    """Those that change the answer. Two with one value cannot be told apart, so both go."""
    wrong = [mistake for mistake in mistakes if not answer.same(mistake.value, answer.value)]
    kept: list[Mistake] = []
    for mistake in wrong:
        alike = {other.name for other in wrong if answer.same(other.value, mistake.value)}
        if len(alike) == 1 and not any(answer.same(old.value, mistake.value) for old in kept):
            kept.append(mistake)
    return kept


def _unclear(mistakes: Sequence[Mistake], answer: Answer) -> list[Mistake]:
    """Those that lie too near the answer, or too near a different mistake."""
    unclear = [
        mistake
        for mistake in mistakes
        if answer.confusable(mistake.value, answer.value, other_is_right=True)
    ]
    for one, other in combinations(mistakes, 2):
        if one.name != other.name and answer.confusable(
            one.value, other.value, other_is_right=False
        ):
            unclear += [one, other]
    return unclear
