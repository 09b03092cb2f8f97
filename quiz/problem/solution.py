"""A problem's working as it goes on the board, before it is laid out on a screen or on paper."""

from collections.abc import Iterator

from quiz.document.blocks import Block, Stage, styled
from quiz.document.numbers import fixed
from quiz.problem.problem import Problem


def stages(problem: Problem, first: int | None = None) -> Iterator[Stage]:
    """All of the working, or its first few entries."""
    for number, stage in enumerate(problem.working.stages(first), 1):
        yield stage._replace(number=number)


def conclusion(problem: Problem) -> list[Block]:
    answer = ("Answer: ", "strong"), (problem.answer.text, "right")
    return [styled(*answer, (rounding_note(problem), "muted")), problem.meaning]


def solution(problem: Problem) -> list[Block]:
    return [*stages(problem), *conclusion(problem)]


def rounding_note(problem: Problem) -> str:
    """Where the printed steps end a little away from the exact answer."""
    if not problem.ends_in_a_step:
        return ""
    last = problem.working.steps[-1]
    by_hand = last.answer.write(problem.working.by_hand()[str(last)])
    if float(by_hand) == float(problem.answer.text):
        return ""
    return f"  (unrounded: {fixed(last.value, last.places + 2)}; {by_hand} is right too)"
