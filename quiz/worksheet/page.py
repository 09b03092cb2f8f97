"""A worksheet as one HTML page that needs nothing else. Text from a problem is escaped."""

import re
from collections.abc import Iterable, Sequence
from html import escape
from pathlib import Path

from cards.fileio.text import printable
from quiz.document.blocks import Figure, Grid, Heading, RocPlot, Sketch
from quiz.problem.problem import Problem
from quiz.problem.solution import Line, Note, Sum, stages
from quiz.render.plots import QUARTERS, Point
from quiz.render.terminal import NUMBER
from quiz.render.trees import tree_lines
from quiz.worksheet import wording
from quiz.worksheet.sheet import TITLE, Sheet

PAGE = """\
<!DOCTYPE html>
<html lang="en-GB">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>{title}</title>
<style>
{style}</style>
</head>
<body>
<h1>{title}</h1>
<p class="note">{summary} To see one again: <code>{command}</code></p>
{questions}
<h1 class="key">Worked key</h1>
{solutions}
</body>
</html>
"""
FOLD_AFTER = 6  # rows
TABLE_WIDTH = 90  # characters, for the parts of a folded table together


def page(sheet: Sheet) -> str:
    numbered = list(enumerate(sheet.problems, 1))
    return PAGE.format(
        title=TITLE,
        style=Path(__file__).with_name("page.css").read_text("utf-8"),
        summary=_text(wording.summary(sheet)),
        command=wording.command(sheet),
        questions="\n".join(_section(n, problem, _question(problem)) for n, problem in numbered),
        solutions="\n".join(_section(n, problem, _solution(problem)) for n, problem in numbered),
    )


def _section(number: int, problem: Problem, parts: Iterable[str]) -> str:
    heading = f"{number}. {_text(wording.title(problem))} <small>{wording.origin(problem)}</small>"
    return "\n".join(["<section>", f"<h2>{heading}</h2>", *parts, "</section>"])


def _question(problem: Problem) -> list[str]:
    if problem.answer.options:
        spaces = [wording.instruction(problem)]
        spaces += [f'<span class="option">{_text(o)}</span>' for o in problem.answer.options]
    else:
        spaces = [f'<span class="blank">{_text(name)}</span>' for name in wording.blanks(problem)]
    return [
        *map(_block, problem.prompt),
        f'<div style="height: {6 * wording.room(problem)}mm"></div>',
        f'<div class="spaces">{" ".join(spaces)}</div>',
    ]


def _solution(problem: Problem) -> list[str]:
    parts = [
        f'<div class="stage"><b>{_text(label)}</b><div>{"".join(map(_block, lines))}</div></div>'
        for label, lines in stages(problem)
    ]
    answer = f'<p class="answer">Answer: {_text(wording.answer_text(problem))}</p>'
    return [*parts, answer, _block(problem.meaning)]


def _block(block: Line) -> str:
    match block:
        case str():
            return f"<p>{_text(block)}</p>"
        case Note():
            return f'<p class="note">{_text(block.text)}</p>'
        case Sum():
            # A long sum breaks before a + or −, never within a term.
            terms = re.split(r" (?=[+−] )", block.written)
            written = " ".join(f"<span>{_text(term)}</span>" for term in terms)
            return f'<p class="sum"><span>{written}</span> <b>= {block.result}</b></p>'
        case Heading():
            return f"<h3>{_text(block.text)}</h3>"
        case Grid():
            return _tables(block)
        case Figure(RocPlot() as plot):
            return _roc(plot.points)
        case Figure():
            return _drawn(block.lines)
        case Sketch():
            return _drawn(tree_lines(block, wording.FIGURE_WIDTH))


def _tables(grid: Grid) -> str:
    """A long list of rows continues in a second table beside the first."""
    rows = [[str(cell) for cell in row] for row in grid.rows]
    columns = list(zip(grid.header, *rows, strict=True))
    numeric = [all(NUMBER.fullmatch(cell) for cell in column[1:]) for column in columns]
    width = sum(max(map(len, column)) + 3 for column in columns)
    parts = min(TABLE_WIDTH // width, -(-len(rows) // FOLD_AFTER)) if grid.folds else 1
    height = max(1, -(-len(rows) // max(1, parts)))

    def line(tag: str, cells: Sequence[str]) -> str:
        styles = (' class="number"' * right for right in numeric)
        pairs = zip(styles, cells, strict=True)
        return (
            f"<tr>{''.join(f'<{tag}{style}>{_text(cell)}</{tag}>' for style, cell in pairs)}</tr>"
        )

    bodies = (
        "\n".join(line("td", row) for row in rows[start : start + height])
        for start in range(0, len(rows), height)
    )
    head = f"<thead>{line('th', grid.header)}</thead>"
    tables = "".join(f"<table>{head}<tbody>{body}</tbody></table>" for body in bodies)
    return f'<div class="tables">{tables}</div>'


def _roc(points: Sequence[Point]) -> str:
    """The terminal's plot is made of Braille dots, which print badly."""
    curve = " ".join(f"{100 * x:.1f},{100 - 100 * y:.1f}" for x, y in points)
    ticks = "".join(
        f'<text x="{100 * q:g}" y="110">{q:g}</text><text x="-9" y="{103 - 100 * q:g}">{q:g}</text>'
        for q in QUARTERS[::2]
    )
    return (
        '<svg viewBox="-30 -6 138 130" role="img" aria-label="ROC curve">'
        f'<polygon class="area" points="{curve} 100,100"/><path d="M0 0V100H100"/>'
        f'<path class="chance" d="M0 100L100 0"/><polyline points="{curve}"/>{ticks}'
        '<text x="50" y="121">FPR</text><text transform="rotate(-90)" x="-50" y="-21">TPR</text>'
        "</svg>"
    )


def _drawn(lines: Iterable[str]) -> str:
    return "<pre>\n" + "\n".join(map(_text, lines)) + "</pre>"


def _text(text: str) -> str:
    return escape(printable(text))
