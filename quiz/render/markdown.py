"""Blocks as Markdown. All text is escaped, so it is never read as markup."""

import re
from collections.abc import Iterable
from textwrap import dedent

from cards.fileio.text import printable
from quiz.document.blocks import (
    AnswerSpace,
    Grid,
    Heading,
    Item,
    Legend,
    Note,
    OnPaper,
    Section,
    Stage,
    Styled,
    Sum,
    Title,
)
from quiz.render.grids import body_columns, column_title, is_numeric
from quiz.render.terminal import lay_out, plain

# Markup anywhere, what would become a link, and what would open a list or a rule.
MARKUP = re.compile(r"[\\`*_\[\]<>|&#~$@{}]|:(?=\S)|(?<=www)\.|^[-+=]", re.IGNORECASE)
LIST_NUMBER = re.compile(r"^(\d+)([.)])(?= |$)")
PAGE_BREAK = '<div style="break-before: page"></div>'
BLANK = "\\_" * 12
DRAWING_WIDTH = 84  # characters


def markdown(title: str, blocks: Iterable[OnPaper], legend: Legend) -> str:
    return f"# {_text(title)}\n\n{_blocks(blocks, legend)}\n"


def _blocks(blocks: Iterable[OnPaper], legend: Legend) -> str:
    return "\n\n".join(_block(block, legend) for block in blocks)


def _block(block: OnPaper, legend: Legend) -> str:
    match block:
        case str(text) | Note(text):
            return _lines(text)
        case Styled(parts):
            return "".join(_part(text, role) for text, role in parts).strip()
        case Item(lead, text):
            return f"{_block(lead, legend)} {_block(text, legend)}".strip()
        case Sum(written, result):
            return f"{_text(written)} = **{_text(result)}**"
        case Title(text):
            return f"{PAGE_BREAK}\n\n# {_text(text)}"
        case Heading(text):
            return f"## {_text(text)}"
        case Section(title, aside, blocks):
            return _blocks([Heading(title), Note(aside), *blocks], block.legend)
        case Stage(label, blocks):
            return f"**{_text(label)}**\n\n{_blocks(blocks, legend)}"
        case Grid():
            return _table(block, legend)
        case AnswerSpace(lines, blanks, instruction, options):
            spaces = " ".join(f"{_text(name)}: {BLANK}" for name in blanks)
            boxes = "".join(f"\n- [ ] {_text(option)}" for option in options)
            return f"{'<br>' * lines}&nbsp;\n\n{spaces}{_text(instruction)}{boxes}"
    return _fenced(dedent(plain(lay_out([block], DRAWING_WIDTH, legend))))


def _table(grid: Grid, legend: Legend) -> str:
    columns = [
        [
            " ".join(_text(column_title(line, legend).plain) for line in title.split("\n")),
            "---:" if is_numeric(cells) else "---",
            *(_text(cell.plain) for cell in cells),
        ]
        for title, cells in zip(grid.header, body_columns(grid, legend), strict=True)
    ]
    return "\n".join(f"| {' | '.join(row)} |" for row in zip(*columns, strict=True))


def _part(text: str, role: str) -> str:
    """Spaces stay outside the stars, or Markdown would not see them as emphasis."""
    words = _lines(text.strip())
    if words and role in ("strong", "heading"):
        words = f"**{words}**"
    return " " * text[:1].isspace() + words + " " * (bool(words) and text[-1].isspace())


def _lines(text: str) -> str:
    return "  \n".join(map(_text, text.split("\n")))


def _text(text: str) -> str:
    line = " ".join(printable(text).split())
    return LIST_NUMBER.sub(r"\1\\\2", MARKUP.sub(r"\\\g<0>", line))


def _fenced(drawing: str) -> str:
    text = "\n".join(map(printable, drawing.split("\n")))
    fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", text))])
    return f"{fence}text\n{text}\n{fence}"
