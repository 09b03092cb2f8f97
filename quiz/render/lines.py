"""Wrapping, padding and indenting lines, measured in terminal cells."""

import re
import textwrap
from collections.abc import Iterable
from functools import cache

from rich.cells import cell_len
from rich.console import Console
from rich.text import Text

from quiz.document.blocks import Styled

LIST_MARK = re.compile(r" *([•*-]|\d+[.)]) +| *")


def text_of(words: str | Styled) -> Text:
    return Text.assemble(*words.parts) if isinstance(words, Styled) else Text(words)


def indented(lines: Iterable[Text], indent: str) -> list[Text]:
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
    words, cells = text.plain, text.cell_len
    if cells <= width and "\n" not in words:
        return [text]
    if cells == len(words) and words.strip() and not (text.spans or "\n" in words):
        # One style and no wide characters, as in most of a long report. Rich is slow at this.
        parts = textwrap.wrap(words, max(width, 4), break_on_hyphens=False)
        return [Text(part, text.style) for part in parts]
    lines = list(text.wrap(_console(), max(width, 4)))
    for line in lines:
        line.rstrip()
    return lines


def hanging(lead: Text, text: Text, width: int) -> list[Text]:
    first, *rest = wrap(text, width - lead.cell_len)
    return [Text.assemble(lead, first), *indented(rest, " " * lead.cell_len)]


def pad(text: str, width: int) -> str:
    return text + " " * (width - cell_len(text))


@cache
def _console() -> Console:
    return Console()
