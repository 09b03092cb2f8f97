"""The quiz on the ideas: multiple choice, marked at once and explained."""

import random
from collections.abc import Callable
from functools import partial

from rich.text import Text

from quiz.render.terminal import hanging, paragraphs, wrap
from quiz.study.concept_quiz import Asked, questions, record_choice
from quiz.tui.page import Host, Key, Page, clickable
from quiz.views.card import card_lines

LETTERS = "abcdefgh"


def option_lines(
    asked: Asked, width: int, pointer: int, chosen: str | None = None, *, marked: bool = False
) -> list[Text]:
    lines = [*paragraphs(Text(asked.question.question, "strong"), width), Text()]
    for place, option in enumerate(asked.options):
        sign = Text("● " if option == chosen else "▸ " if place == pointer else "  ", "accent")
        if marked:
            sign = (
                Text("✓ ", "right")
                if option == asked.question.right
                else Text("✗ " if option == chosen else "  ", "wrong")
            )
        lead = Text.assemble(sign, (f"{LETTERS[place]}  ", "key"))
        text = Text(option, "selected" if place == pointer and not marked else "")
        lines += [clickable(line, str(place)) for line in hanging(lead, text, width)]
    return lines


def option_keys(asked: Asked, choose: Callable[[str], object]) -> list[Key]:
    return [
        Key(f"{letter} {n + 1}", f"Option {letter}", partial(choose, str(n)), shown=False)
        for n, letter in enumerate(LETTERS[: len(asked.options)])
    ]


class IdeasPage(Page):
    title = "Quiz on the ideas"
    about = "A miss brings the card back for review. A right answer leaves its schedule as it is."

    def __init__(self, host: Host) -> None:
        super().__init__(host)
        self.waiting: list[Asked] = []
        self.right = self.answered = 0
        self.next()

    def next(self) -> None:
        self.waiting = self.waiting or questions(self.host.collection, random.Random())
        self.asked = self.waiting.pop(0) if self.waiting else None
        self.chosen: str | None = None
        self.pointer = self.top = 0

    def status(self) -> Text:
        return Text(f"{self.right}/{self.answered} right" if self.answered else "", "muted")

    def body(self, width: int) -> list[Text]:
        if not (asked := self.asked):
            return [Text("No card in use has a question.")]
        lines = option_lines(
            asked, width, self.pointer, self.chosen, marked=self.chosen is not None
        )
        if self.chosen is None:
            return lines
        verdict = Text("✓ Right.", "right")
        if self.chosen != asked.question.right:
            verdict = Text.assemble(("✗ No. ", "wrong"), asked.question.wrong[self.chosen])
        return [
            *lines,
            Text(),
            *wrap(verdict, width),
            Text(),
            *card_lines(asked.card, width, revealed=True),
        ]

    def notice(self, width: int) -> list[Text]:
        source = ", ".join(self.asked.card.note.source) if self.asked else ""
        return wrap(Text(source and f"Source: {source}", "muted"), width)

    def keys(self) -> list[Key]:
        if not self.asked or self.chosen is not None:
            return [Key("enter space", "Next", self.next), self.back_key()]
        count = len(self.asked.options)
        return [
            Key("enter", "Choose", lambda: self.on_click(str(self.pointer))),
            Key("down", "Down", partial(self.point, 1, count)),
            Key("up", "Up", partial(self.point, -1, count)),
            *option_keys(self.asked, self.on_click),
            self.back_key(),
        ]

    def point(self, steps: int, count: int) -> None:
        self.pointer = (self.pointer + steps) % count

    def on_click(self, target: str) -> None:
        if self.asked and self.chosen is None:
            chosen = self.asked.options[int(target)]
            right = chosen == self.asked.question.right
            record_choice(self.host.collection, self.asked.card.id, right=right)
            self.chosen = chosen
            self.right += right
            self.answered += 1
