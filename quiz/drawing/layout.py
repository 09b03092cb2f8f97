"""Lays blocks out at a given width. Text is never read as markup."""

import re
from collections.abc import Iterable, Sequence
from functools import cache
from typing import TYPE_CHECKING

from rich.cells import cell_len
from rich.text import Text

from quiz.drawing.blocks import Block, Figure, Grid, Heading
from quiz.drawing.trees import Sketch, tree_lines

if TYPE_CHECKING:
    from rich.console import Console

INDENT = "    "
RESULT_WIDTH = 8
FOLD = "  │  "
LIST_MARK = re.compile(r" *([•*-]|\d+[.)]) +| *")
NUMBER = re.compile(r"[−-]?[\d.,]*\d%?|[?–]|")


def lay_out(blocks: Iterable[Block], width: int) -> list[Text]:
    lines: list[Text] = []
    for block in blocks:
        if lines:
            lines.append(Text())
        match block:
            case str():
                lines += paragraphs(Text(block), width)
            case Heading():
                lines += wrap(Text(block.text, "heading"), width)
            case Grid():
                lines += indented(grid(block, width - len(INDENT)))
            case Figure():
                lines += indented(map(Text, block.lines))
            case Sketch():
                lines += indented(map(Text, tree_lines(block, width - len(INDENT))))
    return lines


def plain(lines: Iterable[Text]) -> str:
    return "\n".join(line.plain.rstrip() for line in lines)


def indented(lines: Iterable[Text], indent: str = INDENT) -> list[Text]:
    return [Text.assemble(indent, line) for line in lines]


def paragraphs(text: Text, width: int) -> list[Text]:
    """Each line wrapped by itself, with list items hanging under their first word."""
    lines = []
    text.expand_tabs(4)
    for line in text.split("\n", allow_blank=True) if "\n" in text.plain else [text]:
        mark = LIST_MARK.match(line.plain)
        hang = min(mark.end(), width // 2) if mark else 0
        lines += wrap(line, width) if not hang else hanging(line[:hang], line[hang:], width)
    return lines


def wrap(text: Text, width: int) -> list[Text]:
    if text.cell_len <= width and "\n" not in text.plain:
        return [text]
    lines = list(text.wrap(_console(), max(width, 4)))
    for line in lines:
        line.rstrip()
    return lines


def hanging(lead: Text, text: Text, width: int) -> list[Text]:
    first, *rest = wrap(text, width - lead.cell_len)
    return [Text.assemble(lead, first), *indented(rest, " " * lead.cell_len)]


def spread(left: Text, right: Text, width: int) -> Text:
    """One line with a part at each edge. The left gives way if both do not fit."""
    left = left.copy()
    left.truncate(max(1, width - right.cell_len - 1), overflow="ellipsis")
    return Text.assemble(left, " " * max(1, width - left.cell_len - right.cell_len), right)


def equation(written: str, result: str, width: int) -> list[Text]:
    """A sum with its result at the right. It breaks before a + or −, never within a term."""
    right = Text(pad(f"= {result}", RESULT_WIDTH), "strong")
    room, parts = max(10, width - right.cell_len - 1), [""]
    for term in _terms(written, room - 4):
        if parts[-1] and cell_len(parts[-1] + term) > room:
            parts.append("   ")
        parts[-1] += term
    *lines, last = [line for part in parts for line in wrap(Text(part), room)]
    return [*lines, spread(last, right, max(width, room + right.cell_len + 1))]


def _terms(written: str, room: int) -> list[str]:
    """A bracket stays whole if it can."""
    terms: list[str] = []
    for piece in re.split(r"(?= [+−] )", written):
        inside = terms and terms[-1].count("(") > terms[-1].count(")")
        if inside and cell_len(terms[-1] + piece) <= min(room, 30):
            terms[-1] += piece
        else:
            terms.append(piece)
    return terms


def pad(text: str, width: int, *, right: bool = False) -> str:
    gap = " " * (width - cell_len(text))
    return gap + text if right else text + gap


def grid(table: Grid, width: int) -> list[Text]:
    rows = [[str(cell) for cell in row] for row in table.rows]
    titles = [title.split("\n") for title in table.header]
    depth = max(map(len, titles))
    head = list(zip(*([""] * (depth - len(title)) + title for title in titles), strict=True))
    columns = list(zip(*head, *rows, strict=True))
    widths = [max(map(cell_len, column)) for column in columns]
    numeric = [all(NUMBER.fullmatch(cell) for cell in column[depth:]) for column in columns]
    gap = "   " if sum(widths) + 3 * len(widths) <= width and not table.folds else "  "

    def line(cells: Sequence[str], style: str = "") -> Text:
        padded = (pad(c, w, right=r) for c, w, r in zip(cells, widths, numeric, strict=True))
        return Text(gap.join(padded), style)

    header, body = [line(row, "column") for row in head], [line(row) for row in rows]
    room = (width + len(FOLD)) // (header[0].cell_len + len(FOLD))
    parts = max(1, min(room, -(-len(rows) // 6))) if table.folds else 1
    height = -(-len(rows) // parts)
    fold = Text.assemble((FOLD, "faint"))
    folded = [[title] * parts for title in header] + [body[row::height] for row in range(height)]
    return [fold.join(row) for row in folded]


def bar(share: float, width: int, style: str = "accent") -> Text:
    filled = round(min(max(share, 0), 1) * width)
    return Text.assemble(("━" * filled, style), ("─" * (width - filled), "faint"))


@cache
def _console() -> "Console":
    from rich.console import Console

    return Console()
