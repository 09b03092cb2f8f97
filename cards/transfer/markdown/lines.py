"""Markdown line by line, with code and maths hidden from the search for markers."""

import json
import re
from contextlib import suppress
from typing import NamedTuple

from cards.decks.note import Note, note_from
from cards.fileio.errors import CardsError
from cards.fileio.text import printable
from cards.transfer.markdown.write import CARD_COMMENT, MARKER, SIDES, unescaped
from cards.transfer.result import Found, Reading, Skipped

HIDDEN = "\0"
FENCE = re.compile(r"\s*(?:[QAC]: *)?(`{3,}(?!`)(?=[^`]*$)|~{3,})")
VERBATIM = re.compile(
    r"(?<!`)`++[^`]*+`++|\\\$|\$\$(?:[^$]|\$(?!\$))*+\$\$|\$(?=[^\s$])[^$]*+(?<=\S)\$(?!\d)"
    r"|\\\((?:(?!\\[()]).)*+\\\)|\\\[(?:(?!\\[\[\]]).)*+\\\]|(?P<open>(?:\$\$|\\\[).*)"
)
COMMENT = re.compile(r"<!--((?:(?!<!--|-->).)*+)-->")
DECK_TAG = re.compile(r"(?<!\S)#flashcards(?:/([\w/-]+))?(?!\S) ?")
FRONT_MATTER_KEY = re.compile(r"([\w-]+) ?[:=](.*)")


class Line(NamedTuple):
    number: int
    text: str
    bare: str  # as long as the text, with HIDDEN for code and maths
    deck: str = ""


class Page:
    """The lines that are left once our own exported cards, comments and tags are taken out."""

    def __init__(self, text: str) -> None:
        self.lines: list[Line] = []
        self.reading = Reading()
        self.deck = ""
        self.tagged = False
        self.rows = rows = text.split("\n")
        last = {
            mark: max((at for at, row in enumerate(rows) if mark in row), default=0)
            for mark in ("```", "~~~", "-->")
        }
        at, fence, maths = self._front_matter(), "", ""
        while at < len(rows):
            row, at = printable(rows[at]).replace("\xa0", " "), at + 1
            if fence:
                self.lines.append(Line(at, row, HIDDEN * len(row) or HIDDEN))
                closes = row.strip().startswith(fence) and not row.strip().strip(fence[0])
                fence = "" if closes else fence
            elif row.startswith(CARD_COMMENT + "{"):
                self.lines.append(Line(at, "---", "---"))
                at = self._exported_card(at)
            elif (opening := FENCE.match(row)) and at <= last[opening[1][:3]]:
                fence = opening[1]
                self.lines.append(Line(at, row, row[: opening.start(1)].ljust(len(row), HIDDEN)))
            elif row.lstrip().startswith("<!--") and "-->" not in row and at <= last["-->"]:
                end = next(end for end in range(at, len(rows)) if "-->" in rows[end])
                comment, _, rows[end] = rows[end].partition("-->")
                self._comment(at, "\n".join([row.lstrip()[4:], *rows[at:end], comment]))
                at = end
            else:
                maths = self._add(at, row.rstrip(), maths)

    def _add(self, number: int, row: str, maths: str) -> str:
        """Returns what will close the maths that is still open. A blank line does too."""
        start = 0
        if maths and row:
            if maths not in row:
                self.lines.append(Line(number, row, HIDDEN * len(row)))
                return maths
            start = row.index(maths) + len(maths)
        pieces, maths = [HIDDEN * start], ""
        for span in VERBATIM.finditer(row, start):
            pieces += [row[start : span.start()], HIDDEN * len(span[0])]
            start = span.end()
            if span["open"]:
                maths = "$$" if span[0][0] == "$" else "\\]"
        line = whole = Line(number, row, "".join(pieces) + row[start:])
        for comment in COMMENT.finditer(line.bare):
            self._comment(number, row[comment.start(1) : comment.end(1)])
        for tag in DECK_TAG.finditer(line.bare):
            self.tagged, self.deck = True, (tag[1] or self.deck).replace("/", "::")
        line = _without(DECK_TAG, _without(COMMENT, line))
        if line.text or line == whole:
            self.lines.append(line._replace(deck=self.deck))
        return maths

    def _comment(self, number: int, text: str) -> None:
        remark = "Obsidian's review dates were not imported: its cards start as new."
        if not text.strip().startswith("SR:"):
            self.reading.skipped.append(Skipped(f"line {number}", "a comment", text.strip()))
        elif remark not in self.reading.remarks:
            self.reading.remarks.append(remark)

    def _front_matter(self) -> int:
        rows = [row.strip() for row in self.rows[:200]]
        start = next((at for at, row in enumerate(rows) if row), 0) + 1
        if rows[start - 1] not in ("---", "+++") or rows[start - 1] not in rows[start:]:
            return 0
        end = rows.index(rows[start - 1], start)
        keys = [FRONT_MATTER_KEY.match(row) for row in rows[start:end] if row]
        if not keys or not keys[0] or any(k and (k[1] in "QAC" or k[2][:1] == ":") for k in keys):
            return 0  # a card between two rules
        self.tagged = any("flashcards" in row for row in rows[start:end])
        for key in keys:
            if key and key[1] in ("name", "deck"):
                self.deck = key[2].strip().strip("\"'")
        if len(keys) > bool(self.deck):
            matter = "\n".join(self.rows[start:end])
            self.reading.skipped.append(Skipped(f"line {start}", "front matter", matter))
        return end + 1

    def _exported_card(self, start: int) -> int:
        """Taken to the letter, since the writer escaped all that could be mistaken."""
        sides: dict[str, list[str]] = {}
        side: list[str] = []
        at = start
        while at < len(self.rows):
            row = self.rows[at]
            name = SIDES.get(row[:2])
            if name and name not in sides and (name == "back" or not sides):
                side = sides[name] = [row[2:].removeprefix(" ")]
            elif MARKER.match(row) or (row.strip() and not sides):
                break
            else:
                side.append(row)
            at += 1
        texts = {}
        for name, (first, *rest) in sides.items():
            while rest and not rest[-1].strip():
                rest.pop()
            texts[name] = "\n".join([first, *map(unescaped, rest)])
        try:
            note = _note(self.rows[start - 1].strip()[len(CARD_COMMENT) : -len("-->")], texts)
        except CardsError as error:
            written = "\n".join(self.rows[start - 1 : at]).strip()
            self.reading.skipped.append(Skipped(f"line {start}", str(error), written))
        else:
            self.reading.found.append(Found(note, f"line {start + 1}"))
        return at


def _note(comment: str, sides: dict[str, str]) -> Note:
    if not (sides.get("cloze") or (sides.get("front") and sides.get("back"))):
        raise CardsError("a card needs Q: and A:, or C:")
    with suppress(ValueError, TypeError, RecursionError):
        if note := note_from(json.loads(comment) | sides):
            return note
    raise CardsError("the card's comment is damaged: mend it, or delete that line")


def _without(pattern: re.Pattern[str], line: Line) -> Line:
    edges = [0, *(edge for cut in pattern.finditer(line.bare) for edge in cut.span()), None]
    kept = [slice(*pair) for pair in zip(edges[::2], edges[1::2], strict=True)]
    text = "".join(line.text[part] for part in kept).rstrip()
    return line._replace(text=text, bare="".join(line.bare[part] for part in kept)[: len(text)])
