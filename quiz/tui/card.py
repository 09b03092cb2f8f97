"""One flashcard in a session."""

from functools import partial
from typing import TYPE_CHECKING

from rich.text import Text

from cards.decks.folder import BUNDLED_PREFIX
from cards.decks.note import Card
from cards.memory import Rating
from quiz.marking.verdict import Marking, Unreadable, Verdict
from quiz.render.terminal import spread
from quiz.tui.page import Host, Key, Page
from quiz.views.card import card_lines
from quiz.views.days import wait_text
from quiz.views.verdict import marking_lines

if TYPE_CHECKING:
    from quiz.tui.study import Study

STAGES = ("new", "learning", "review", "relearning")


class CardPage(Page):
    about = (
        "Answer in your head, show the answer, then say how it went: Again if you were wrong, "
        "Hard if you were right after a struggle, Good if you were right, and Easy if it was "
        "instant. Each grade shows when the card would come back."
    )

    def __init__(self, host: Host, card: Card, study: "Study") -> None:
        super().__init__(host)
        self.card = card
        self.study = study
        self.title = " · ".join(filter(None, (card.deck, card.note.topic)))
        memory = host.collection.progress.memory(card.id)
        self.stage = "keeps lapsing: ^e to reword" if memory.is_leech else STAGES[memory.stage]
        self.waits: dict[Rating, str] = {}
        self.marking: Marking | None = None
        self.invitation = "type the formula, if you like" if card.note.formula else None

    @property
    def revealed(self) -> bool:
        return bool(self.waits)

    @property
    def is_bundled(self) -> bool:
        name = self.card.note.id
        return self.host.collection.index.holders([name]).get(name, "").startswith(BUNDLED_PREFIX)

    def status(self) -> Text:
        return self.study.status()

    def body(self, width: int) -> list[Text]:
        return card_lines(self.card, width, revealed=self.revealed)

    def notice(self, width: int) -> list[Text]:
        source = ", ".join(self.card.note.source)
        return [
            *(marking_lines(self.marking, width) if self.marking else []),
            spread(Text(source and f"Source: {source}", "muted"), Text(self.stage, "muted"), width),
        ]

    def keys(self) -> list[Key]:
        if self.revealed:
            keys = [
                Key(str(rating.value), f"{rating.name} {wait}", partial(self.grade, rating))
                for rating, wait in self.waits.items()
            ]
            missed = self.marking and self.marking.verdict == Verdict.WRONG
            usual = Rating.Again if missed else Rating.Good
            keys.append(Key("space enter", usual.name, partial(self.grade, usual), shown=False))
        elif self.typed.strip():
            keys = [Key("enter", "Check", self.check)]
        else:
            keys = [Key("space enter", "Show answer", self.reveal)]
        back = self.back_key()._replace(shown=not self.revealed)
        typing = self.invitation is not None
        return [
            *keys,
            *self.study.keys(typing=typing),
            *self.study.card_keys(self.card, typing=typing),
            back,
        ]

    def echo(self) -> Text:
        if not self.typed.strip():
            return Text()
        from quiz.marking.formula import read_formula

        try:
            reading = read_formula(self.typed, self.card.note.formula, any_case=self.is_bundled)
            return Text(f"reads as {reading}", "muted")
        except Unreadable as reason:
            return Text(f"… {reason}", "muted")

    def check(self) -> None:
        from quiz.marking.formula import mark_formula

        self.marking = mark_formula(self.typed, self.card.note.formula, any_case=self.is_bundled)
        if self.marking.verdict != Verdict.UNREADABLE:
            self.reveal()

    def reveal(self) -> None:
        self.invitation, self.typed = None, ""
        waits = self.study.session.waits(self.card.id)
        self.waits = {rating: wait_text(wait) for rating, wait in waits.items()}

    def on_return(self) -> None:
        if self.host.collection.index.card(self.card.id) != self.card:
            self.study.show()

    def grade(self, rating: Rating) -> None:
        self.study.session.grade(rating)
        self.study.show()
