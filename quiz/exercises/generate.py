"""Makes a problem from a kind, a level and a seed, redrawing until it can be marked fairly."""

from collections.abc import Callable, Sequence
from importlib import import_module
from itertools import combinations
from typing import TYPE_CHECKING

from quiz.errors import Refusal
from quiz.exercises.catalogue import Kind
from quiz.exercises.draw import Draw, Redraw
from quiz.exercises.mistakes import Mistake
from quiz.exercises.problem import Problem
from quiz.marking.answers import Answer

if TYPE_CHECKING:
    from quiz.exercises.own import OwnTable

MAX_DRAWS = 20_000
MAX_OWN_DRAWS = 300
MAX_PLACES = 7


def function_of(kind: Kind) -> Callable[[Draw], Problem]:
    module, name = kind.function.split(".")
    function: Callable[[Draw], Problem] = getattr(import_module(f"{__package__}.{module}"), name)
    return function


def generate(kind: Kind, level: int, seed: int, own: "OwnTable | None" = None) -> Problem:
    """With `own`, the problem is about the learner's table, or is refused with the reason."""
    draw = Draw(kind.name, level, seed, own)
    function = function_of(kind)
    lacking = "its rows give no such problem"
    for _ in range(MAX_OWN_DRAWS if own else MAX_DRAWS):
        try:
            problem = function(draw.again())
            if own:
                _ask_for_enough_decimals(problem)
            _make_fair(problem, fixed_table=bool(own))
        except Redraw as redraw:
            lacking = str(redraw) or lacking
            continue
        except Refusal as reason:
            lacking = str(reason)
            break
        problem.kind, problem.level, problem.seed = kind.name, level, seed
        return problem
    assert own, f"no fair {kind.name} problem at level {level} for seed {seed}"
    raise Refusal(f"no {kind.name} problem can be made from {own.name}: {lacking}")


def _make_fair(problem: Problem, *, fixed_table: bool) -> None:
    problem.mistakes, unclear = _sifted(problem.mistakes, problem.answer)
    if unclear and not fixed_table:
        raise Redraw
    if not _survives_rounding(problem):
        raise Redraw
    for step in problem.working.steps:
        step.mistakes, _ = _sifted(step.mistakes, step.answer)


def _survives_rounding(problem: Problem) -> bool:
    """Whether working from the printed, rounded values is marked right throughout."""
    results = problem.working.by_hand()
    if problem.follows and not problem.answer.accepts(problem.follows(results)):
        return False
    return all(step.answer.accepts(results[str(step)]) for step in problem.working.steps)


def _ask_for_enough_decimals(problem: Problem) -> None:
    """A learner's table cannot be redrawn, so ask for digits until no mistake, or 0, passes."""
    scores = [step for step in problem.working.steps if step.places == 3]
    is_score = problem.ends_in_a_step and problem.working.steps[-1].places == 3
    for places in range(3, MAX_PLACES + 1):
        for step in scores:
            step.places = places
        if is_score:
            problem.answer = problem.working.steps[-1].answer
        answer = problem.answer
        wrong = [mistake.value for mistake in problem.mistakes] + ([0] if is_score else [])
        near = [
            v
            for v in wrong
            if not answer.same(v, answer.value)
            and answer.confusable(v, answer.value, other_is_right=False)
        ]
        if not near and _survives_rounding(problem):
            break
    problem.prompt = [
        block.replace("3 decimals", f"{places} decimals") if isinstance(block, str) else block
        for block in problem.prompt
    ]


def _sifted(mistakes: Sequence[Mistake], answer: Answer) -> tuple[list[Mistake], list[Mistake]]:
    """The mistakes that marking can name for certain, and those too near something else to."""
    wrong = [mistake for mistake in mistakes if not answer.same(mistake.value, answer.value)]
    kept: list[Mistake] = []
    for mistake in wrong:
        # Two mistakes with the very same result cannot be told apart, so both are left out.
        alike = {other.name for other in wrong if answer.same(other.value, mistake.value)}
        if len(alike) == 1 and not any(answer.same(old.value, mistake.value) for old in kept):
            kept.append(mistake)
    unclear = [m for m in wrong if answer.confusable(m.value, answer.value, other_is_right=True)]
    for one, other in combinations(kept, 2):
        if one.name != other.name and answer.confusable(
            one.value, other.value, other_is_right=False
        ):
            unclear += [one, other]
    return [m for m in kept if m not in unclear and not answer.accepts(m.value)], unclear
