"""A worked solution: the formula, the numbers put in, the result, and what it means."""

from rich.cells import cell_len
from rich.text import Text

from quiz.drawing.layout import equation, indented, lay_out, pad, wrap
from quiz.exercises.board import Line, Note, Sum, rounding_note, stages
from quiz.exercises.problem import Problem

MAX_LABEL = 12


def solution(problem: Problem, width: int) -> list[list[Text]]:
    """The lines of each stage, to unfold one at a time. The last ends with the answer."""
    drawn = working_stages(problem, width)
    answer = Text.assemble(
        ("Answer: ", "strong"), (problem.answer.text, "right"), (rounding_note(problem), "muted")
    )
    ending = wrap(answer, width) + wrap(Text(problem.meaning), width)
    return [*drawn[:-1], [*drawn[-1], Text(), *ending]] if drawn else [ending]


def working_stages(problem: Problem, width: int, first: int | None = None) -> list[list[Text]]:
    labels = max((cell_len(entry.label) for entry in problem.working.entries), default=0)
    margin, drawn = min(MAX_LABEL, labels) + 5, []
    for number, (label, board) in enumerate(stages(problem, first), 1):
        lines = [line for each in board for line in _drawn(each, width, margin)]
        lead = Text.assemble((f"{number:<2} ", "accent"), (pad(label, margin - 4) + " ", "strong"))
        fits = lead.cell_len == margin and not lines[0].plain[:margin].strip()
        drawn.append([lead + lines[0][margin:], *lines[1:]] if fits else wrap(lead, width) + lines)
    return drawn


def _drawn(line: Line, width: int, margin: int) -> list[Text]:
    match line:
        case Note():
            return indented(wrap(Text(line.text, "muted"), width - margin), " " * margin)
        case Sum():
            return indented(equation(line.written, line.result, width - margin), " " * margin)
        case str():
            return indented(lay_out([line], width - margin), " " * margin)
    lines = lay_out([line], width)
    spare = width - max(len(each.plain.rstrip()) for each in lines)
    return indented(lines, " " * (margin - 4)) if spare >= margin - 4 else lines
