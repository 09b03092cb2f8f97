"""A problem's working as it goes on the board, before it is laid out on a screen or on paper."""

from collections.abc import Iterator
from itertools import groupby

from quiz.document.blocks import Block, Note, Stage, Sum, styled
from quiz.document.numbers import fixed
from quiz.problem.problem import Problem
from quiz.working.steps import Remark


def stages(problem: Problem, first: int | None = None) -> Iterator[Stage]:
    """All of the working, or its first few entries."""
    working, stated = problem.working, {""}
    results = working.by_hand()
    parts = groupby(working.entries[:first], lambda entry: entry.label)
    for number, (label, entries) in enumerate(parts, 1):
        lines: list[Block] = []
        for entry in entries:
            if isinstance(entry, Remark):
                lines.append(entry.block)
                continue
            if entry.formula not in stated:
                stated.add(entry.formula)
                lines.append(Note(entry.formula))
            result = fixed(results[str(entry)], entry.places)
            written = entry.with_numbers(results, working.steps)
            if written == result:
                lines.append(
                    Sum(entry.name + (f": {entry.remark}" if entry.remark else ""), result)
                )
            else:
                if entry.remark and Note(entry.remark) not in lines:
                    lines.append(Note(entry.remark))
                lines.append(Sum(f"{entry.name} = {written}", result))
        yield Stage(label, lines, number)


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
