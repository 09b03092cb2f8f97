"""HTML as lines of text."""

import re
from collections.abc import Callable
from html import escape
from html.entities import html5
from html.parser import HTMLParser

from cards.markup.latex_symbols import script
from cards.markup.patterns import BLOCKS, ENTITY, TAGS

# Attributes need values, or `a<b and c>d` would be a tag.
TAG = re.compile(
    rf"""</?({TAGS})(?:\s++(?:[\w:-]++\s*+=\s*+(?:"[^"<]*+"|'[^'<]*+'|[^\s"'<>]++)"""
    r"|nowrap|open|hidden))*+\s*+/?>",
    re.IGNORECASE | re.ASCII,
)
PIECE = re.compile(rf"{TAG.pattern}|<!--(?:(?!<!--|-->).)*+-->|{ENTITY}|[<&]", TAG.flags | re.S)
NEEDS_NO_END = {"br", "col", "hr", "img", "li", "td", "th", "tr"}
ENCLOSING = {"sup", "sub", "s", "del", "strike", "rt", "script", "style", "rp", "table"}
BLOCK = set(BLOCKS.replace("h[1-6]", "h1|h2|h3|h4|h5|h6|summary|caption").split("|"))
MAX_DEPTH = 20
MAX_PADDING = 60
# Stand-ins that no card can hold: a line break unless there is one, and a space that is kept.
BREAK, SPACE, CELL, ROW = "\x02", "\x03", "\x04", "\x05"


class TooIntricate(ValueError):
    """Deep nesting, or a cell over several rows, which would shift others to a wrong column."""


def text_of(source: str, restore: Callable[[str], str], *, keep_lines: bool) -> str:
    """`restore` puts back what was set aside, which must happen before anything is measured."""
    ended = {name.lower() for name in re.findall(r"</(\w+)", source)} | NEEDS_NO_END

    def guarded(piece: re.Match[str]) -> str:
        """The parser sees only sound markup: it drops the rest, and takes quadratic time."""
        text = piece[0]
        if piece[1]:
            is_markup = piece[1].lower() in ended or "=" in text or text == "<p>"
        else:
            is_markup = text.startswith(("<!--", "&#")) or text[1:] in html5
        return text if is_markup else escape(text)

    reader = Reader(restore, keep_lines)
    reader.feed(PIECE.sub(guarded, source))
    reader.close()
    while len(reader.open) > 1:
        reader.finish()
    return _lines(reader.open[0][1]).replace(SPACE, " ")


def _lines(parts: list[str]) -> str:
    text = "".join(parts).replace(CELL, " ").replace(ROW, BREAK)
    text = re.sub(f"{BREAK}[{BREAK} ]*", BREAK, text)
    return text.replace(f"\n{BREAK}", "\n").replace(BREAK, "\n")


class Reader(HTMLParser):
    def __init__(self, restore: Callable[[str], str], keep_lines: bool) -> None:
        super().__init__()
        self.restore, self.keep_lines = restore, keep_lines
        self.open: list[tuple[str, list[str]]] = [("", [])]
        self.lists: list[int | None] = []  # the next number of each, or None for bullets
        self.preformatted = False
        self.last = "\n"
        self.after_bullet = False
        self.spanned = 0  # further columns that the current cell covers

    def write(self, text: str) -> None:
        self.open[-1][1].append(text)
        self.last = text[-1:] or self.last
        self.after_bullet = self.after_bullet and not text

    def handle_data(self, data: str) -> None:
        if self.preformatted:
            data = data.replace(" ", SPACE)
        elif not self.keep_lines:
            data = re.sub(r"[ \t\n]+", " ", data)
            if self.last in (" ", "\n", BREAK, SPACE, CELL):
                data = data.lstrip(" ")
        if self.last == BREAK and not (self.preformatted or data.strip(" \n")):
            return
        self.write(data.replace("\xa0", SPACE))

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        given = {name: value or "" for name, value in attrs}
        if len(self.open) + len(self.lists) > MAX_DEPTH or _number(given.get("rowspan")) > 1:
            raise TooIntricate
        if tag in BLOCK and not (self.after_bullet and tag in ("p", "div")):
            self.write(ROW if tag == "tr" else BREAK)
        if tag in ENCLOSING:
            self.open.append((tag, []))
        elif tag == "br":
            self.write("\n")
        elif tag == "pre":
            self.preformatted = True
        elif tag == "img":
            self.write(image(given.get("src", "")))
        elif tag in ("td", "th"):
            self.write(CELL * (1 + self.spanned))
            self.spanned = max(_number(given.get("colspan"), limit=20) - 1, 0)
        elif tag == "tr":
            self.spanned = 0
        elif tag in ("ul", "ol"):
            self.lists.append(_number(given.get("start")) if tag == "ol" else None)
        elif tag == "li":
            number = self.lists[-1] if self.lists else None
            if number is not None:
                self.lists[-1] = number + 1
            indent = SPACE * 2 * (len(self.lists) - 1)
            self.write(f"{indent}{'•' if number is None else f'{number}.'}{SPACE}")
            self.after_bullet = True

    def handle_endtag(self, tag: str) -> None:
        if tag in ENCLOSING and any(name == tag for name, _ in self.open):
            while self.finish() != tag:
                pass
        elif tag in ("ul", "ol") and self.lists:
            self.lists.pop()
        elif tag == "pre":
            self.preformatted = False
        if tag in BLOCK:
            self.write(BREAK)

    def finish(self) -> str:
        tag, parts = self.open.pop()
        if tag == "table":
            self.write(_table(self.restore("".join(parts))))
        elif tag in ("sup", "sub"):
            text = self.restore(_lines(parts)).replace(SPACE, " ")
            before, after = " " * text.startswith(" "), " " * text.endswith(" ")
            self.write(before + script("^" if tag == "sup" else "_", text) + after)
        elif tag == "rt":
            self.write(f"({_lines(parts)})")
        elif tag in ("s", "del", "strike"):  # struck text must not read as asserted
            self.write(f"~~{_lines(parts)}~~")
        return tag


def image(source: str) -> str:
    return "[image]" if not source or source.startswith("data:") else f"[image: {source}]"


def _number(text: str | None, limit: int = 10**6) -> int:
    return min(int(text), limit) if text and text.isdecimal() and len(text) < 7 else 1


def _table(text: str) -> str:
    from rich.cells import cell_len

    caption, *written = text.split(ROW)
    rows = [
        [" ".join(_lines([cell]).split()) for cell in row.lstrip(f" \n{BREAK}").split(CELL)]
        for row in written
    ]
    rows = [row if row[0] else row[1:] for row in rows]
    widths: dict[int, int] = {}
    for row in rows:
        for column, cell in enumerate(row):
            widths[column] = max(widths.get(column, 0), min(cell_len(cell), MAX_PADDING))
    lines = [
        (SPACE * 2).join(cell + SPACE * (widths[i] - cell_len(cell)) for i, cell in enumerate(row))
        for row in rows
    ]
    return BREAK.join([caption, *lines])
