"""Cloze deletions in Anki's spelling: {{c1::hidden text::optional hint}}, which may nest."""

import re
from dataclasses import dataclass, field

from cards.errors import CardsError

MAX_DEPTH = 10
OPENING = re.compile(r"\{\{c(\d{1,3})::", re.IGNORECASE)
TOKEN = re.compile(rf"{OPENING.pattern}|::|[{{}}]|[^{{}}:]+|:", re.IGNORECASE)

Span = tuple[int, int]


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
    return stack[0]


def numbers(deletion: Deletion) -> set[int]:
    inner = [part for part in deletion.parts if isinstance(part, Deletion)]
    return {number for part in inner for number in (part.number, *numbers(part))}


def show(deletion: Deletion, number: int, *, revealed: bool) -> tuple[str, list[Span]]:
    """One side of card `number`, and where in it the asked parts stand."""
    text, spans = "", []
    for part in deletion.parts:
        start = len(text)
        if isinstance(part, str):
            text += part
        elif part.number == number:
            text += show(part, 0, revealed=True)[0] if revealed else f"[{part.hint or '…'}]"
            spans.append((start, len(text)))
        else:
            inner, inner_spans = show(part, number, revealed=revealed)
            text += inner
            spans += [(start + first, start + last) for first, last in inner_spans]
    return text, spans
