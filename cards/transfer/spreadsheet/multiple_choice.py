"""A multiple-choice card from a row that has a column for each option."""

import re
from collections.abc import Mapping, Sequence

from cards.decks.note import MultipleChoice, Note
from cards.fileio.errors import CardsError

LABEL = re.compile(r"(?:(?:option|choice|answer) ?)?\(?([a-h1-8])(?:[).:] *(.*))?", re.IGNORECASE)
# Such a card cannot be answered unless its options are in view.
NEEDS_OPTIONS = re.compile(
    r"\b(of (these|them|those)|following|below|above|not|except|true|false)\b", re.IGNORECASE
)


def with_options(note: Note, labelled: Mapping[str, str], wrong: Sequence[str]) -> Note:
    """The note's back is the key: a label such as B, or the right option's text."""
    labelled = {label: text for label, text in labelled.items() if text}
    options = [*labelled.values(), *filter(None, wrong)]
    if not (options and note.back):
        return note
    right = _right_option(note.back, labelled) if labelled else note.back
    others = dict.fromkeys((option for option in options if option != right), "")
    front = note.front
    if NEEDS_OPTIONS.search(f"{front} {right}"):
        shown = [f"{label.upper()}. {text}" for label, text in labelled.items()]
        front = "\n".join([front, *(shown or (f"- {text}" for text in sorted([right, *others])))])
    quiz = MultipleChoice(note.front, right, others) if others else None
    return note._replace(front=front, back=right, quiz=quiz)


def _right_option(key: str, labelled: Mapping[str, str]) -> str:
    alike = {text for text in labelled.values() if text.casefold() == key.casefold()}
    by_text = {key} if key in alike else alike
    meant = set(by_text)
    if label := LABEL.fullmatch(key):
        name = label[1].lower()
        if name not in labelled and not by_text:  # B for the second, or 2 for B
            place = "abcdefgh12345678".index(name) % 8
            name = "abcdefgh"[place] if name.isdigit() else str(place + 1)
        if name in labelled and (label[2] or labelled[name]) == labelled[name]:
            meant.add(labelled[name])
    if len(meant) != 1:
        fault = "could mean two options" if meant else "is not one of the options"
        raise CardsError(f"the answer '{key[:40]}' {fault}")
    return meant.pop()
