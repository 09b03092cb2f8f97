"""Blocks as one printable page that needs nothing else. All text is escaped.

A role such as "muted" or "class0" becomes a CSS class, and page.css says how it looks.
"""

import re
from collections.abc import Iterable, Sequence
from html import escape
from itertools import pairwise
from pathlib import Path

from rich.text import Text

from cards.fileio.text import printable
from quiz.document.blocks import (
    AnswerSpace,
    Grid,
    Heading,
    Item,
    Legend,
    Note,
    OnPaper,
    Point,
    RocPlot,
    Section,
    Stage,
    Styled,
    Sum,
    Title,
)
from quiz.render.grids import FOLDED_ROWS, body_columns, column_title, is_numeric
from quiz.render.lines import text_of
from quiz.render.plots import QUARTERS, thinned
from quiz.render.terminal import lay_out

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
{body}
</body>
</html>
"""
DRAWING_WIDTH = 76  # characters that fit beside the label of a stage
TABLE_WIDTH = 90  # characters, for the parts of a folded table together


def html(title: str, blocks: Iterable[OnPaper], legend: Legend) -> str:
    style = Path(__file__).with_name("page.css").read_text("utf-8")
    return PAGE.format(title=_text(title), style=style, body=_blocks(blocks, legend))


def _blocks(blocks: Iterable[OnPaper], legend: Legend) -> str:
    return "\n".join(_block(block, legend) for block in blocks)


def _block(block: OnPaper, legend: Legend) -> str:
    match block:
        case str() | Styled():
            return f"<p>{_spans(text_of(block))}</p>"
        case Note(text):
            return f'<p class="muted">{_text(text)}</p>'
        case Item(lead, text):
            return f'<div class="item">{_blocks([lead, text], legend)}</div>'
        case Sum(written, result):
            # A long sum breaks before a + or −, never within a term.
            terms = (f"<span>{_text(term)}</span>" for term in re.split(r" (?=[+−] )", written))
            return f'<p class="sum"><span>{" ".join(terms)}</span> <b>= {_text(result)}</b></p>'
        case Title(text):
            return f'<h1 class="part">{_text(text)}</h1>'
        case Heading(text):
            return f"<h2>{_text(text)}</h2>"
        case Section(title, aside, blocks):
            heading = f"<h2>{_text(title)} <small>{_text(aside)}</small></h2>"
            return f"<section>\n{heading}\n{_blocks(blocks, block.legend)}\n</section>"
        case Stage(label, blocks):
            body = _blocks(blocks, legend)
            return f'<div class="stage"><b>{_text(label)}</b><div>{body}</div></div>'
        case Grid():
            return _tables(block, legend)
        case RocPlot(points):
            return _roc(points)
        case AnswerSpace(lines, blanks, instruction, options):
            spaces = [_text(instruction)]
            spaces += [f'<span class="blank">{_text(name)}</span>' for name in blanks]
            spaces += [f'<span class="option">{_text(option)}</span>' for option in options]
            return f'<div class="spaces" style="margin-top: {6 * lines}mm">{" ".join(spaces)}</div>'
    return "<pre>\n" + "\n".join(map(_spans, lay_out([block], DRAWING_WIDTH, legend))) + "</pre>"


def _tables(grid: Grid, legend: Legend) -> str:
    """A long list of rows continues in a second table beside the first."""
    columns = body_columns(grid, legend)
    sides = [' class="number"' * is_numeric(column) for column in columns]

    def row(tag: str, cells: Iterable[Text]) -> str:
        pairs = zip(sides, cells, strict=True)
        return f"<tr>{''.join(f'<{tag}{side}>{_spans(cell)}</{tag}>' for side, cell in pairs)}</tr>"

    titles = [Text("\n").join(column_title(n, legend) for n in t.split("\n")) for t in grid.header]
    head = f"<thead>{row('th', titles)}</thead>" if any(grid.header) else ""
    rows = [row("td", cells) for cells in zip(*columns, strict=True)]
    width = sum(max(map(len, [t, *cells])) + 3 for t, cells in zip(titles, columns, strict=True))
    parts = min(TABLE_WIDTH // width, -(-len(rows) // FOLDED_ROWS)) if grid.folds else 1
    height = max(1, -(-len(rows) // max(1, parts)))
    bodies = ("\n".join(rows[start : start + height]) for start in range(0, len(rows) or 1, height))
    tables = "".join(f"<table>{head}<tbody>{body}</tbody></table>" for body in bodies)
    return f'<div class="tables">{tables}</div>'


def _roc(points: Sequence[Point]) -> str:
    """The terminal's plot is made of Braille dots, which print badly."""
    curve = " ".join(f"{100 * x:.1f},{100 - 100 * y:.1f}" for x, y in thinned(points))
    ticks = "".join(
        f'<text x="{100 * q:g}" y="109">{q:g}</text><text x="-9" y="{102 - 100 * q:g}">{q:g}</text>'
        for q in QUARTERS
    )
    return (
        '<svg viewBox="-28 -6 136 128" role="img" aria-label="ROC curve, with the AUC shaded">'
        f'<polygon class="area" points="{curve} 100,100"/><path d="M0 0V100H100"/>'
        f'<path class="chance" d="M0 100L100 0"/><polyline points="{curve}"/>{ticks}'
        '<text x="50" y="119">false positive rate</text>'
        '<text transform="rotate(-90)" x="-50" y="-21">true positive rate</text></svg>'
    )


def _spans(text: Text) -> str:
    """Each stretch of the text, with the role that was given to it last."""
    edges = sorted({0, len(text), *(edge for span in text.spans for edge in span[:2])})
    parts = []
    for start, end in pairwise(edges):
        roles = [text.style, *(span.style for span in text.spans if span.start <= start < span.end)]
        words, role = _text(text.plain[start:end]), escape(str(roles[-1]))
        parts.append(f'<span class="{role}">{words}</span>' if role else words)
    return "".join(parts)


def _text(text: str) -> str:
    return escape(printable(text))
