"""A flashcard, before and after its answer is shown."""

from collections.abc import Sequence

from rich.text import Text

from cards.model import Card, Span
from quiz.drawing.layout import hanging, paragraphs


def card_lines(card: Card, width: int, *, revealed: bool) -> list[Text]:
    """The question stays in view: a cloze is filled in where it stands, and a back goes under."""
    if card.blanks and revealed:
        lines = paragraphs(_marked(card.back, card.fills, "fill"), width)
    elif card.blanks:
        lines = paragraphs(_marked(card.front, card.blanks, "blank"), width)
    else:
        lines = paragraphs(Text(card.front, "strong"), width)
        if revealed:
            lines += [Text("─" * width, "faint"), *paragraphs(Text(card.back), width)]
    if revealed and card.note.caution:
        lines += [Text(), *hanging(Text("Caution: ", "warn"), Text(card.note.caution), width)]
    return lines


def _marked(side: str, spans: Sequence[Span], style: str) -> Text:
    text = Text(side)
    for start, end in spans:
        text.stylize(style, start, end)
    return text
