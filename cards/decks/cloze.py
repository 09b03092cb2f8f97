"""Cloze deletions in Anki's spelling: {{c1::hidden text::optional hint}}, which may nest."""

import re
from dataclasses import dataclass, field

from cards.fileio.errors import CardsError
from cards.markup.patterns import CLOSE, OPEN

MAX_DEPTH = 10
MAX_EXPANDED = 1_000_000  # each of its cards repeats the whole text
OPENING = re.compile(r"\{\{c(\d{1,3})::", re.IGNORECASE)
TOKEN = re.compile(rf"{OPENING.pattern}|::|[{{}}]|[^{{}}:]+|:", re.IGNORECASE)


@dataclass
class Deletion:
    number: int
    parts: list["str | Deletion"] = field(default_factory=list)
    hint: str | None = None
    open_braces: int = 0


def parse(text: str) -> Deletion:
    """The text as a tree of deletions under a root numbered 0."""
    stack = [Deletion(0)]
    tokens = TOKEN.finditer(text)
    for token in tokens:
        inner, word = stack[-1], token[0]
        if token[1] and int(token[1]):
            if len(stack) > MAX_DEPTH:
                raise CardsError(f"clozes are nested more than {MAX_DEPTH} deep")
            stack.append(Deletion(int(token[1])))
            inner.parts.append(stack[-1])
        elif inner.number and not inner.open_braces and text.startswith("}}", token.start()):
            next(tokens)
            stack.pop()
        elif inner.number and word == "::" and inner.hint is None:
            inner.hint = ""
        else:
            # Braces are counted so that the end of x^{2} is not taken for the end of the cloze.
            inner.open_braces = max(0, inner.open_braces + (word == "{") - (word == "}"))
            if inner.hint is None:
                inner.parts.append(word)
            else:
                inner.hint += word
    if len(stack) > 1:
        raise CardsError(f"the cloze c{stack[-1].number} is never closed with }}}}")
    if (cards := len(numbers(stack[0]))) * len(text) > MAX_EXPANDED:
        raise CardsError(f"the cloze is too long to make {cards} cards; split it into several")
    return stack[0]


def numbers(deletion: Deletion) -> set[int]:
    inner = [part for part in deletion.parts if isinstance(part, Deletion)]
    return {number for part in inner for number in (part.number, *numbers(part))}


def show(deletion: Deletion, number: int, *, revealed: bool) -> str:
    """One side of card `number`, with the asked parts between OPEN and CLOSE."""
    pieces = []
    for part in deletion.parts:
        if isinstance(part, str):
            pieces.append(part)
        elif part.number == number:
            asked = show(part, 0, revealed=True) if revealed else f"[{part.hint or '…'}]"
            pieces.append(OPEN + asked + CLOSE)
        else:
            pieces.append(show(part, number, revealed=revealed))
    return "".join(pieces)
