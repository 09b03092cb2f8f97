"""What a worksheet says, whichever format it is written in."""

from collections.abc import Iterable
from typing import Any

from quiz.document.numbers import counted, fixed
from quiz.exercises.catalogue import KINDS
from quiz.marking.choices import Choice
from quiz.marking.numbers import Numbers
from quiz.marking.subsets import Subset
from quiz.marking.threshold import Threshold
from quiz.problem.problem import Problem
from quiz.problem.solution import rounding_note
from quiz.worksheet.sheet import Sheet

FIGURE_WIDTH = 74  # characters that fit on a printed page, beside the labels of the key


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
    return "treetutor problem KIND --level LEVEL --seed SEED" + (
        " --data FILE" if sheet.table else ""
    )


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


def answer_text(problem: Problem) -> str:
    answer = problem.answer
    if isinstance(answer, Numbers):
        cells = zip(answer.names, answer.value, strict=True)
        return ", ".join(f"{name} = {fixed(value, answer.places)}" for name, value in cells)
    if isinstance(answer, Choice | Subset | Threshold):
        return _with_equals(answer)
    return answer.text + rounding_note(problem).replace("  ", " ")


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
