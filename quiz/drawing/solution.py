"""A worked solution: the formula, the numbers put in, the result, and what it means."""

from collections.abc import Mapping, Sequence
from itertools import groupby
from typing import TYPE_CHECKING

from rich.cells import cell_len
from rich.text import Text

from quiz.drawing.layout import equation, hanging, pad, wrap
from quiz.numbers import fixed

if TYPE_CHECKING:
    from quiz.exercises.problem import Problem
    from quiz.exercises.working import Step, Working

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
    if written == result:
        return equation(step.name + (f": {step.remark}" if step.remark else ""), result, width)
    remark = wrap(Text(step.remark, "muted"), width) if step.remark else []
    return remark + equation(f"{step.name} = {written}", result, width)
