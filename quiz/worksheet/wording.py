"""What a worksheet says, whichever format it is written in."""

from collections.abc import Iterable, Iterator
from itertools import groupby
from typing import Any, NamedTuple

from quiz.drawing.blocks import Block
from quiz.exercises.catalogue import KINDS
from quiz.exercises.problem import Problem
from quiz.exercises.working import Remark
from quiz.marking.choices import Choice, Subset
from quiz.marking.compound import Numbers, Threshold
from quiz.numbers import counted, fixed
from quiz.worksheet.sheet import Sheet

FIGURE_WIDTH = 74  # characters that fit on a printed page, beside the labels of the key


class Note(NamedTuple):
    """A formula or a remark, before the sum that it explains."""

    text: str


class Sum(NamedTuple):
    written: str
    result: str


Line = Note | Sum | Block


def title(problem: Problem) -> str:
    text = KINDS[problem.kind].title
    return text[0].upper() + text[1:]


def origin(problem: Problem) -> str:
    return f"{problem.kind}, level {problem.level}, seed {problem.seed}"


def summary(sheet: Sheet) -> str:
    source = f" from {sheet.table}" if sheet.table else ""
    return f"{counted(len(sheet.problems), 'problem')}{source}, sheet seed {sheet.seed}."


def command(sheet: Sheet) -> str:
    """How to see any problem again."""
    return "treetutor problem KIND --level LEVEL --seed SEED" + " --data FILE" * bool(sheet.table)


def instruction(problem: Problem) -> str:
    if isinstance(problem.answer, Subset) and problem.answer.grouping:
        return "Tick the values of one side:"
    return "Tick all that apply:" if problem.answer.several else "Tick one:"


def blanks(problem: Problem) -> list[str]:
    """What to call each space for the answer."""
    answer = problem.answer
    return list(answer.names) if isinstance(answer, Numbers) else ["Answer"]


def room(problem: Problem) -> int:
    """Lines to leave for the working."""
    return min(9, max(3, len(problem.working.entries) + 1))


def stages(problem: Problem) -> Iterator[tuple[str, list[Line]]]:
    working, stated = problem.working, {""}
    results = working.by_hand()
    for label, entries in groupby(working.entries, lambda entry: entry.label):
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
                lines.append(Sum(entry.name + f": {entry.remark}" * bool(entry.remark), result))
            else:
                if entry.remark and Note(entry.remark) not in lines:
                    lines.append(Note(entry.remark))
                lines.append(Sum(f"{entry.name} = {written}", result))
        yield label, lines


def answer_text(problem: Problem) -> str:
    """It agrees with the last printed sum, which was worked from rounded values."""
    answer = problem.answer
    if isinstance(answer, Numbers):
        cells = zip(answer.names, answer.value, strict=True)
        return ", ".join(f"{name} = {fixed(value, answer.places)}" for name, value in cells)
    if isinstance(answer, Choice | Subset | Threshold):
        return _with_equals(answer)
    if not problem.ends_in_a_step:
        return answer.text
    last = problem.working.steps[-1]
    printed = fixed(problem.working.by_hand()[str(last)], last.places)
    if printed.replace("−", "-") == answer.text:
        return printed
    return f"{printed} (unrounded: {fixed(last.value, last.places + 1)})"


def _with_equals(answer: Choice | Subset | Threshold) -> str:
    """On paper the learner does the marking, so the key must name every right answer."""
    tied: Iterable[Any] = answer.tied
    others = sorted({answer.write(value) for value in tied} - {answer.text})
    text = answer.text
    if others:
        text += f" (just as right: {'; or '.join(others)})"
    if isinstance(answer, Subset) and answer.grouping:
        text += "; the values of the other side are right too"
    return text
