"""A worked solution: the formula, the numbers put in, the result, and what it means."""

import re
from collections.abc import Mapping, Sequence
from itertools import groupby
from typing import TYPE_CHECKING

from rich.cells import cell_len
from rich.text import Text

from quiz.drawing.layout import hanging, pad, spread, wrap
from quiz.numbers import fixed

if TYPE_CHECKING:
    from quiz.exercises.problem import Problem
    from quiz.exercises.working import Step, Working

RESULT_WIDTH = 9
MAX_LABEL = 12


def solution(problem: "Problem", width: int) -> list[list[Text]]:
    """The lines of each stage, to unfold one at a time. The last ends with the answer."""
    stages = working_stages(problem.working, width)
    ending = wrap(Text.assemble(("Answer: ", "strong"), (problem.answer.text, "right")), width)
    if problem.working.steps and problem.working.steps[-1].answer == problem.answer:
        last = problem.working.steps[-1]
        by_hand = last.answer.write(problem.working.by_hand()[str(last)])
        if float(by_hand) != float(problem.answer.text):
            note = f"  (unrounded: {fixed(last.value, last.places + 1)})"
            ending = [Text.assemble(("Answer: ", "strong"), (by_hand, "right"), (note, "muted"))]
    ending += wrap(Text(problem.meaning), width)
    return [*stages[:-1], [*stages[-1], Text(), *ending]] if stages else [ending]


def working_stages(working: "Working", width: int) -> list[list[Text]]:
    results = working.by_hand()
    margin = min(MAX_LABEL, max((cell_len(step.label) for step in working.steps), default=0)) + 2
    stages: list[list[Text]] = []
    stated: set[str] = {""}
    for number, (label, steps) in enumerate(groupby(working.steps, lambda step: step.label), 1):
        lead = Text.assemble((f"{number:<2} ", "accent"), (pad(label, margin - 1) + " ", "strong"))
        gutter = Text(" " * (margin + 3))
        lines = [lead] if lead.cell_len > gutter.cell_len else []
        for step in steps:
            room = width - gutter.cell_len
            parts = wrap(Text(step.formula, "muted"), room) if step.formula not in stated else []
            stated.add(step.formula)
            for part in parts + step_lines(step, results, working.steps, room):
                lines += hanging(gutter if lines else lead, part, width)
        stages.append(lines)
    return stages


def step_lines(
    step: "Step", results: Mapping[str, float], steps: Sequence["Step"], width: int
) -> list[Text]:
    result = fixed(results[str(step)], step.places)
    written = step.with_numbers(results, steps)
    right = Text(pad(f"= {result}", RESULT_WIDTH), "strong")
    room = width - right.cell_len - 1
    if written == result:
        lines = wrap(
            Text.assemble(step.name, (f": {step.remark}" if step.remark else "", "muted")), room
        )
    else:
        lines = _broken_at_signs(f"{step.name} = {written}", room)
        if step.remark:
            lines = wrap(Text(step.remark, "muted"), width) + lines
    return [*lines[:-1], spread(lines[-1], right, width)]


def _broken_at_signs(equation: str, width: int) -> list[Text]:
    """A long sum goes on to the next line before a + or −, never in the middle of a term."""
    lines = [""]
    for term in re.split(r"(?= [+−] )", equation):
        if lines[-1] and cell_len(lines[-1] + term) > width:
            lines.append("   ")
        lines[-1] += term
    return [part for line in lines for part in wrap(Text(line), width)]
