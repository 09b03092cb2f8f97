"""A worksheet as Markdown. Text from a problem is escaped, so it is never read as markup."""

import re
from collections.abc import Iterable, Iterator

from cards.fileio.text import printable
from quiz.document.blocks import Figure, Grid, Heading, Sketch
from quiz.problem.problem import Problem
from quiz.problem.solution import Line, Note, Sum, stages
from quiz.render.trees import tree_lines
from quiz.worksheet import wording
from quiz.worksheet.sheet import TITLE, Sheet

# Markup anywhere, what would become a link, and what would open a list or a rule.
MARKUP = re.compile(r"[\\`*_\[\]<>|&#~$@{}]|:(?=\S)|(?<=www)\.|^[-+=]|(?<=\d)[.)](?= |$)", re.I)
PAGE_BREAK = '<div style="break-before: page"></div>'
BLANK = "\\_" * 12


def markdown(sheet: Sheet) -> str:
    parts = [
        f"# {TITLE}",
        f"{_text(wording.summary(sheet))} To see one again: `{wording.command(sheet)}`",
    ]
    for number, problem in enumerate(sheet.problems, 1):
        parts += _question(number, problem)
    parts += [PAGE_BREAK, "# Worked key"]
    for number, problem in enumerate(sheet.problems, 1):
        parts += _solution(number, problem)
    return "\n\n".join(parts) + "\n"


def _heading(number: int, problem: Problem) -> str:
    return f"## {number}. {wording.title(problem)}\n\n*{wording.origin(problem)}*"


def _question(number: int, problem: Problem) -> Iterator[str]:
    yield _heading(number, problem)
    yield from map(_block, problem.prompt)
    yield "<br>" * wording.room(problem) + "&nbsp;"
    if problem.answer.options:
        yield wording.instruction(problem)
        yield "\n".join(f"- [ ] {_text(option)}" for option in problem.answer.options)
    else:
        yield " ".join(f"{_text(name)}: {BLANK}" for name in wording.blanks(problem))


def _solution(number: int, problem: Problem) -> Iterator[str]:
    yield _heading(number, problem)
    for label, lines in stages(problem):
        yield f"**{_text(label)}**"
        yield from map(_block, lines)
    yield f"**Answer:** {_text(wording.answer_text(problem))}"
    yield _text(problem.meaning)


def _block(block: Line) -> str:
    match block:
        case str():
            return "  \n".join(_text(line) for line in block.split("\n"))
        case Note():
            return _text(block.text)
        case Sum():
            return f"{_text(block.written)} = **{block.result}**"
        case Heading():
            return f"### {_text(block.text)}"
        case Grid():
            head, *body = (" | ".join(map(_text, row)) for row in (block.header, *block.rows))
            rule = " | ".join(["---"] * len(block.header))
            return "\n".join(f"| {row} |" for row in (head, rule, *body))
        case Figure():
            return _fenced(block.lines)
        case Sketch():
            return _fenced(tree_lines(block, wording.FIGURE_WIDTH))


def _text(value: object) -> str:
    line = " ".join(printable(str(value)).split())

    def escaped(found: re.Match[str]) -> str:
        ends_sentence = found[0] in ".)" and not re.fullmatch(
            r"\d+|.*www", line[: found.start()], re.I
        )
        return found[0] if ends_sentence else f"\\{found[0]}"

    return MARKUP.sub(escaped, line)


def _fenced(lines: Iterable[str]) -> str:
    text = "\n".join(map(printable, lines))
    fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", text))])
    return f"{fence}text\n{text}\n{fence}"
