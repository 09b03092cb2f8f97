"""The cards that Markdown spells out with markers, as hashcards and Obsidian do."""

import re
from collections.abc import Iterator
from itertools import count

from cards.decks import cloze
from cards.decks.note import Note
from cards.transfer.markdown.lines import HIDDEN, Line
from cards.transfer.result import Found, Skipped

LABEL = re.compile(
    r" {0,3}(?:\*\*)?(Q|A|C|Question|Answer)(?:\*\*)?:(?![:\\])(?:\*\*(?=\s|$))? *", re.I
)
RULE = re.compile(r" {0,3}(?:-{3,}|\*{3,}|_{3,})$")
SEPARATOR = re.compile(r"(?<!:):{2,3}(?!:)")
HIGHLIGHT = re.compile(r"(?<!=)==(?=[^\s=])((?:[^=\n]|=(?!=))++)(?<=\S)==")
BRACKETS = re.compile(r"(?<![!\\\[])\[([^\[\]]++)\](?![(\]])")
BULLET = re.compile(r"\s*[-*+] +")

Outcome = Found | Skipped


def label_of(line: Line) -> str:
    """Q, A, C or nothing."""
    return label[1][0].upper() if (label := LABEL.match(line.bare)) else ""


def is_plainly_marked(line: Line) -> bool:
    return (
        label_of(line) == "Q"
        or line.bare.strip() in ("?", "??")
        or (label_of(line) == "C" and bool(BRACKETS.search(line.bare)))
        or bool(cloze.OPENING.search(line.bare))
    )


def is_perhaps_marked(line: Line) -> bool:
    """Ordinary notes have highlights too, and names like std::map."""
    return bool(_separator(line) or HIGHLIGHT.search(line.bare))


def text_of(lines: list[Line]) -> str:
    return "\n".join(line.text for line in lines).strip("\n")


def unlabelled(lines: list[Line]) -> list[Line]:
    label = LABEL.match(lines[0].bare) if lines else None
    return [_part(lines[0], label.end()), *lines[1:]] if label else lines


def card(front: list[Line], back: list[Line]) -> Outcome:
    note = Note("", text_of(front).strip(), text_of(back), deck=front[0].deck)
    if note.front and note.back:
        return Found(note, f"line {front[0].number}")
    reason = "a question without an answer" if note.front else "an answer without a question"
    return Skipped(f"line {front[0].number}", reason, note.front or note.back)


def skipped(lines: list[Line]) -> Iterator[Skipped]:
    if written := [line for line in lines if line.text.strip()]:
        yield Skipped(f"line {written[0].number}", "not part of any card", text_of(lines))


def marked_cards(lines: list[Line]) -> Iterator[Outcome]:
    """A Q: or C: card runs to the next one or to a rule; any other ends with its paragraph."""
    blocks: list[list[Line]] = [[]]
    labelled = False
    for line in lines:
        label = label_of(line)
        # "C:" may also be the third of a question's options.
        option = labelled and label == "C" and blocks[-1][-1].bare.startswith("B:")
        if label in ("Q", "C") and not option:
            blocks.append([line])
            labelled = True
        elif RULE.match(line.bare) or not (labelled or line.bare):
            blocks.append([])
            labelled = False
        else:
            blocks[-1].append(line)
    for block in filter(None, blocks):
        yield from [_labelled(block)] if label_of(block[0]) in ("Q", "C") else _paragraph(block)


def _labelled(block: list[Line]) -> Outcome:
    end = next((at for at, line in enumerate(block) if label_of(line) == "A"), len(block))
    front, back = unlabelled(block[:end]), unlabelled(block[end:])
    is_question = label_of(block[0]) == "Q"
    return card(front, back) if is_question else _cloze(front, BRACKETS, text_of(back))


def _paragraph(block: list[Line]) -> Iterator[Outcome]:
    for at, line in enumerate(block):
        if at and line.bare.strip() in ("?", "??"):
            yield from _directions(block[:at], block[at + 1 :], line.bare.strip() == "??")
            return
    rest: list[Line] = []
    in_cloze = False
    for line in block:
        in_cloze = in_cloze or bool(cloze.OPENING.search(line.bare))
        if not in_cloze and (mark := _separator(line)):
            yield from _prose(rest)
            rest = []
            start = bullet.end() if (bullet := BULLET.match(line.bare)) else 0
            sides = [_part(line, start, mark.start())], [_part(line, mark.end())]
            yield from _directions(*sides, mark[0] == ":::")
        else:
            rest.append(line)
        in_cloze = in_cloze and line.text.rfind("}}") <= line.text.rfind("{{")
    yield from _prose(rest)


def _separator(line: Line) -> re.Match[str] | None:
    """One with spaces round it goes first, for "What is std::map? :: A tree"."""
    marks = [mark for mark in SEPARATOR.finditer(line.bare) if mark.start()]
    clear = (mark for mark in marks if line.bare[mark.start() - 1] in " ?")
    return next(clear, marks[0] if marks else None)


def _directions(front: list[Line], back: list[Line], both: bool) -> Iterator[Outcome]:
    yield (forward := card(front, back))
    if both and isinstance(forward, Found):
        yield card(back, front)


def _prose(lines: list[Line]) -> Iterator[Outcome]:
    if any(cloze.OPENING.search(line.bare) or HIGHLIGHT.search(line.bare) for line in lines):
        yield _cloze(lines, HIGHLIGHT)
    else:
        yield from skipped(lines)


def _cloze(lines: list[Line], blank: re.Pattern[str], back: str = "") -> Outcome:
    text = "\n".join(line.text for line in lines)
    bare = "\n".join(line.bare[: len(line.text)].ljust(len(line.text), HIDDEN) for line in lines)
    place = f"line {lines[0].number}"
    # Beside numbered clozes, brackets and highlights are only that.
    if not cloze.OPENING.search(text):
        pieces, start = [], 0
        for number, span in zip(count(1), blank.finditer(bare)):
            hidden = text[span.start(1) : span.end(1)]
            pieces += [text[start : span.start()], f"{{{{c{number}::{hidden}}}}}"]
            start = span.end()
        if not pieces:
            reason = "a cloze that hides nothing: mark a part [like this]"
            return Skipped(place, reason, text.strip())
        text = "".join(pieces) + text[start:]
    return Found(Note("", cloze=text.strip(), back=back, deck=lines[0].deck), place)


def _part(line: Line, start: int, end: int | None = None) -> Line:
    text = line.text[start:end]
    start += len(text) - len(text.lstrip())
    return line._replace(text=text.strip(), bare=line.bare[start : start + len(text.strip())])
