"""Lines of raw notes that hold a term and its meaning, and so a whole card."""

import re

from cards.transfer.raw_notes import line_cues as wording
from cards.transfer.raw_notes.passages import Kind, Passage


def entry(part: Passage, after: Passage) -> re.Match[str] | None:
    """Before a labelled answer, the whole line is the question."""
    if part.kind is not Kind.PROSE or after.kind is Kind.ANSWER or part.written[0].startswith("#"):
        return None
    return wording.definition(part.text)


def elaborates(last: Passage, part: Passage) -> bool:
    """A meaning ends with its line, but for a list under it."""
    if part.kind is Kind.NUMBERED:
        led = last.text.endswith(":") or last.kind is Kind.NUMBERED or not part.spaced
        return led and not wording.is_question(part.text)
    return part.kind is Kind.DETAIL


def is_title(part: Passage, after: Passage, later: Passage, *, first: bool) -> bool:
    """A heading over a glossary, or a page's title in the shape of "Biology: Cells"."""
    if part.kind is not Kind.PROSE:
        return False
    follows = entry(after, later)
    if term := entry(part, after):
        rest = part.text[term.end() :]
        alone = not follows or (after.spaced and not later.spaced)
        return first and alone and (wording.is_heading(rest) or len(rest.split()) < 3)
    opening = first and part.heads and after.spaced and not part.text.endswith(":")
    return bool(follows and (opening or wording.GLOSSARY.match(part.text)))
