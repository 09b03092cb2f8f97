"""A flashcard, before and after its answer is shown."""

from collections.abc import Sequence

from cards.decks.note import Card, Span
from quiz.document.blocks import Block, Item, Styled, styled


def question_blocks(card: Card, *, revealed: bool) -> list[Block]:
    """The question stays in view, and a cloze is filled in where it stands."""
    if not card.blanks:
        return [styled((card.front, "strong"))]
    if revealed:
        return [_marked(card.back, card.fills, "fill")]
    return [_marked(card.front, card.blanks, "blank")]


def answer_blocks(card: Card) -> list[Block]:
    caution = [Item(styled(("Caution: ", "warn")), card.note.caution)] if card.note.caution else []
    return [*([] if card.blanks else [card.back]), *caution]


def card_blocks(card: Card) -> list[Block]:
    return [*question_blocks(card, revealed=True), *answer_blocks(card)]


def _marked(side: str, spans: Sequence[Span], role: str) -> Styled:
    parts, done = [], 0
    for start, end in spans:
        parts += [(side[done:start], ""), (side[max(start, done) : end], role)]
        done = end
    return Styled([*parts, (side[done:], "")])
