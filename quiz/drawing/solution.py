"""A worked solution: the formula, the numbers put in, the result, and what it means."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import groupby
from typing import TYPE_CHECKING

from rich.cells import cell_len
from rich.text import Text

from quiz.drawing.layout import equation, indented, lay_out, pad, wrap
from quiz.exercises.working import Remark, Step, Working
from quiz.numbers import fixed

if TYPE_CHECKING:
    from quiz.exercises.problem import Problem

MAX_LABEL = 12


def solution(problem: "Problem", width: int) -> list[list[Text]]:
    """The lines of each stage, to unfold one at a time. The last ends with the answer."""
    stages = working_stages(problem.working, width)
    answer = Text.assemble(("Answer: ", "strong"), (problem.answer.text, "right"))
    if problem.ends_in_a_step:
        last = problem.working.steps[-1]
        by_hand = last.answer.write(problem.working.by_hand()[str(last)])
        if float(by_hand) != float(problem.answer.text):
            note = f"  (unrounded: {fixed(last.value, last.places + 1)})"
            answer = Text.assemble(("Answer: ", "strong"), (by_hand, "right"), (note, "muted"))
    ending = wrap(answer, width) + wrap(Text(problem.meaning), width)
    return [*stages[:-1], [*stages[-1], Text(), *ending]] if stages else [ending]


def working_stages(working: Working, width: int, entries: int | None = None) -> list[list[Text]]:
    """All of the working, or its first few entries."""
    results = working.by_hand()
    labels = max((cell_len(entry.label) for entry in working.entries), default=0)
    margin = min(MAX_LABEL, labels) + 5
    stages = []
    stated = {""}
    for number, (label, group) in enumerate(
        groupby(working.entries[:entries], lambda e: e.label), 1
    ):
        lines: list[Text] = []
        for entry in group:
            if isinstance(entry, Remark):
                lines += _remark_lines(entry, width, margin)
                continue
            formula = (
                wrap(Text(entry.formula, "muted"), width - margin)
                if entry.formula not in stated
                else []
            )
            stated.add(entry.formula)
            lines += indented(
                formula + step_lines(entry, results, working.steps, width - margin), " " * margin
            )
        lead = Text.assemble((f"{number:<2} ", "accent"), (pad(label, margin - 4) + " ", "strong"))
        fits = lead.cell_len == margin and not lines[0].plain[:margin].strip()
        stages.append([lead + lines[0][margin:], *lines[1:]] if fits else wrap(lead, width) + lines)
    return stages


def _remark_lines(remark: Remark, width: int, margin: int) -> Iterable[Text]:
    if isinstance(remark.block, str):
        return indented(lay_out([remark.block], width - margin), " " * margin)
    lines = lay_out([remark.block], width)
    spare = width - max(len(line.plain.rstrip()) for line in lines)
    return indented(lines, " " * (margin - 4)) if spare >= margin - 4 else lines


def step_lines(
    step: Step, results: Mapping[str, float], steps: Sequence[Step], width: int
) -> list[Text]:
    result = fixed(results[str(step)], step.places)
    written = step.with_numbers(results, steps)
    if written == result:
        return equation(step.name + (f": {step.remark}" if step.remark else ""), result, width)
    remark = wrap(Text(step.remark, "muted"), width) if step.remark else []
    return remark + equation(f"{step.name} = {written}", result, width)
