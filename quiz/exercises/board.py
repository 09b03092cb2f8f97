"""A problem's working as it goes on the board, before it is laid out on a screen or on paper."""

from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

from quiz.drawing.blocks import Block
from quiz.exercises.problem import Problem
from quiz.exercises.working import Remark
from quiz.numbers import fixed


class Note(NamedTuple):
    """A formula or a remark, before the sum that it explains."""

    text: str


class Sum(NamedTuple):
    written: str
    result: str


Line = Note | Sum | Block


def stages(problem: Problem, first: int | None = None) -> Iterator[tuple[str, list[Line]]]:
    """Each stage's label and lines, for all of the working or its first few entries."""
    working, stated = problem.working, {""}
    results = working.by_hand()
    for label, entries in groupby(working.entries[:first], lambda entry: entry.label):
        lines: list[Line] = []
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
        yield label, lines


def rounding_note(problem: Problem) -> str:
    """Where the printed steps end a little away from the exact answer."""
    if not problem.ends_in_a_step:
        return ""
    last = problem.working.steps[-1]
    by_hand = last.answer.write(problem.working.by_hand()[str(last)])
    if float(by_hand) == float(problem.answer.text):
        return ""
    return f"  (unrounded: {fixed(last.value, last.places + 2)}; {by_hand} is right too)"
