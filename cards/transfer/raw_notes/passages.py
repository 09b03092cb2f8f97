"""Cuts raw notes into passages: lines as their writer meant them, with hard wraps undone."""

import re
from dataclasses import dataclass
from enum import Enum, auto

from cards.fileio.text import printable
from cards.transfer.raw_notes import line_cues as wording

LABEL = re.compile(
    r"(?:#{1,6} )?(?:\*\*)?(?:\d{1,4}[.)] )?(?P<word>question|answer|ans|q|a)"
    r"(?:\.? ?#?(?P<number>\d{1,6}[a-z]?)(?:\*\*)?(?: ?[:.)](?!\d)| [-–—] |$|(?P<loose>\s))"
    r"|(?:\*\*)? ?:(?!:)|(?P<stop>[.)])\s|$)(?:\*\*)?",
    re.IGNORECASE,
)
INLINE_ANSWER = re.compile(r"(?<=[?.])\s+(?:A|Ans|Answer) ?\d{0,6}:\s*")
NUMBER = re.compile(r"\(?(\d{1,4})[.)]\s+")
BULLET = re.compile(r"[•◦▪‣·●○■→⇒➢✓>|\uf0b7]|[-*+–—]\s|[-=]>|\(?(?:[a-h]|[ivx]{1,4})[.)]\s")
RULE = re.compile(r"[-=_*]{3,}$")
HASHES = re.compile(r"#{1,6}\s+")
DANGLING = re.compile(r"(?:,|\b(?:the|an?|of|in|to|and|or|for|by|with|from|between|is|that))$")
NARROWEST_WRAP, WIDEST_WRAP = 30, 120


class Kind(Enum):
    QUESTION = auto()  # labelled as one
    ANSWER = auto()
    NUMBERED = auto()
    DETAIL = auto()  # a bullet or code, which never opens a card
    RULE = auto()
    PROSE = auto()


@dataclass
class Passage:
    line: int
    kind: Kind
    written: list[str]
    text: str  # on one line, without its label
    spaced: bool  # a blank line comes before it
    number: int | None = None

    @property
    def asks(self) -> bool:
        return self.kind is Kind.PROSE and wording.is_question(self.text)

    @property
    def heads(self) -> bool:
        return self.kind is Kind.PROSE and wording.is_heading(self.text) and not self.asks


def passages_of(text: str) -> list[Passage]:
    lines = [line.rstrip() for line in printable(text).replace("\xa0", " ").split("\n")]
    lengths = sorted(len(line) for line in lines if line) or [0]
    width = lengths[len(lengths) * 9 // 10]
    last_fence = max((at for at, line in enumerate(lines) if _is_fence(line)), default=0)
    passages: list[Passage] = []
    spaced, fenced = True, False
    for at, line in enumerate(lines):
        if fenced:
            passages[-1].written.append(line)
            fenced = not _is_fence(line)
            continue
        if _is_fence(line) and at < last_fence:
            passages.append(Passage(at + 1, Kind.DETAIL, [line], line, spaced))
            fenced = True
        elif line:
            passage = _passage(at + 1, line, spaced)
            if not spaced and passage.kind is Kind.PROSE and _wraps(passages[-1], line, width):
                passages[-1].written.append(line)
            else:
                passages.append(passage)
        spaced = not line
    for passage in passages:
        passage.text = " ".join([passage.text, *map(str.strip, passage.written[1:])])
    return [part for passage in passages for part in _parted(passage)]


def _is_fence(line: str) -> bool:
    return line.lstrip().startswith("```") and line.count("```") == 1


def _passage(at: int, line: str, spaced: bool) -> Passage:
    text = line.strip()
    if (label := LABEL.match(text)) and _is_label(label, rest := text[label.end() :].strip()):
        kind = Kind.QUESTION if label["word"][0] in "Qq" else Kind.ANSWER
        digits = re.match(r"\d+", label["number"] or "")
        return Passage(at, kind, [line], rest, spaced, int(digits[0]) if digits else None)
    text = text[hashes.end() :] if (hashes := HASHES.match(text)) else text
    if text.startswith("**") and text.endswith("**") and text.count("**") == 2:
        text = text[2:-2]
    if number := NUMBER.match(text):
        return Passage(at, Kind.NUMBERED, [line], text[number.end() :], spaced, int(number[1]))
    kind = Kind.RULE if RULE.match(text) else Kind.DETAIL if BULLET.match(text) else Kind.PROSE
    return Passage(at, kind, [line], text, spaced)


def _is_label(label: re.Match[str], rest: str) -> bool:
    """Not so "A4 paper", "Q1 sales fell" or the option "a) red"."""
    if len(label["word"]) > 1:
        return not (label["loose"] and rest[:1].islower())
    if label["loose"]:
        return wording.is_question(rest) if label["word"] in "Qq" else rest[:1].isupper()
    if label["stop"]:
        return label["word"] == "Q"
    return bool(label["number"]) or ":" in label[0]


def _wraps(passage: Passage, line: str, width: int) -> bool:
    """Whether `line` carries on a sentence that the margin cut."""
    before, line = passage.written[-1], line.strip()
    if len(before) < NARROWEST_WRAP or before.endswith(("?", ":", ".", "!")):
        return False
    if wording.definition(line) and wording.definition(passage.text):
        return bool(DANGLING.search(before[-10:]))
    full = width <= WIDEST_WRAP and len(before) + len(line.split()[0]) >= width - 3
    if DANGLING.search(before[-10:]) and (full or not wording.is_question(line)):
        return True
    if line[0].islower():
        return full or not (wording.is_question(line) or wording.is_question(passage.text))
    opens = wording.INTERROGATIVE.match(line) or wording.INSTRUCTION.match(line)
    unfinished = wording.INTERROGATIVE.match(passage.text) and line.endswith("?")
    return full and not opens and bool(unfinished or line.endswith(".") or ". " in line)


def _parted(passage: Passage) -> list[Passage]:
    """A question and its labelled answer may share a line."""
    label = INLINE_ANSWER.search(passage.text)
    if not label or passage.kind in (Kind.ANSWER, Kind.DETAIL):
        return [passage]
    return split(passage, label.start(), label.end())


def split(passage: Passage, end: int, start: int) -> list[Passage]:
    front, back = passage.text[:end], passage.text[start:]
    return [
        Passage(passage.line, passage.kind, [front], front, passage.spaced, passage.number),
        Passage(passage.line, Kind.ANSWER, [back], back, False),
    ]
