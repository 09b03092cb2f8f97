"""Shows a session: a page for each card or problem in turn, and then the summary."""

from collections.abc import Callable
from datetime import timedelta
from functools import partial

from rich.text import Text

from cards.decks.note import Card
from cards.store.review_log import Action
from quiz.exercises.catalogue import kind_of
from quiz.render.terminal import bar
from quiz.study.attempt import Attempt
from quiz.study.daily_queue import Selection
from quiz.study.session import Move, Session
from quiz.tui.card import CardPage
from quiz.tui.card_actions import CardActions, Undo
from quiz.tui.page import Host, Key, Page
from quiz.views.days import day_text


def study(host: Host, selection: Selection) -> Page:
    return Study(host, Session(host.collection, selection)).page()


class Study:
    def __init__(self, host: Host, session: Session) -> None:
        self.host = host
        self.session = session

    def page(self) -> Page:
        collection, item = self.host.collection, self.session.current
        done, total, repeats = self.session.progress
        self._status = Text.assemble(bar(done / max(total, 1), 12), (f" {done}/{total}", "muted"))
        if repeats:
            self._status.append(f" +{repeats} to repeat", "muted")
        if item is None:
            from quiz.tui.summary import SummaryPage

            return SummaryPage(self.host, self)
        if kind := kind_of(item):
            from quiz.tui.problem import ProblemPage

            return ProblemPage(self.host, self.session.coach.attempt(kind), self)
        if card := collection.index.card(item):
            return CardPage(self.host, card, self)
        self.session.advance()  # The card has been deleted meanwhile.
        return self.page()

    def show(self) -> None:
        self.host.replace(self.page())
        self.host.soon(self._prepare)

    def _prepare(self) -> None:
        for kind in self.session.upcoming_kinds:
            self.session.coach.prepare(kind)

    def another(self, attempt: Attempt, *, skip: bool) -> None:
        if skip:
            self.session.coach.skip_ahead(attempt)
        self.show()

    def status(self) -> Text:
        return self._status

    def record(self, attempt: Attempt) -> tuple[str, bool]:
        self.session.record(Action.REVIEW, attempt.rating, attempt.detail)
        collection = self.host.collection
        memory = collection.progress.memory(self.session.moves[-1].item)
        today = collection.now().day
        wait = self.session.wait(
            self.session.moves[-1].item, memory, timedelta(days=memory.due_day - today)
        )
        when = "shortly" if memory.learning else day_text(today + wait.days, today)
        recalled = self.session.moves[-1].recalled
        return f"Graded {attempt.rating.name}: back {when}, with new numbers.", recalled

    def next(self) -> None:
        self.session.advance()
        self.show()

    def keys(self, *, typing: bool) -> list[Key]:
        """Undo, bury and suspend. Where an answer is being typed, they need keys that it cannot."""
        bury, suspend = ("ctrl+b", "ctrl+x") if typing else ("b minus", "s at")
        return [
            self.undo_key(typing=typing),
            Key(bury, "Bury until tomorrow", partial(self.set_aside, Action.BURY), False),
            Key(suspend, "Suspend", partial(self.set_aside, Action.SUSPEND), False),
        ]

    def card_keys(self, card: Card, *, typing: bool) -> list[Key]:
        def keep(undo: Undo) -> None:
            self.session.moves.append(Move(card.id, *undo))

        def at_once(action: Callable[[Card], None]) -> None:
            action(card)
            self.show()

        actions = CardActions(self.host, keep)
        return [
            Key(
                "ctrl+e" if typing else "e ctrl+e",
                "Edit this card",
                partial(actions.edit, card),
                False,
            ),
            Key("ctrl+n", "Add a card", actions.add, False),
            Key("ctrl+r", "Reset this card to new", partial(at_once, actions.reset), False),
            Key("ctrl+d", "Delete this card", partial(at_once, actions.delete), False),
        ]

    def undo_key(self, *, typing: bool) -> Key:
        keys = "ctrl+z" if typing else "u ctrl+z"
        return Key(keys, "Undo", self.undo, not typing and bool(self.session.moves))

    def undo(self) -> None:
        if move := self.session.undo():
            self.show()
            self.host.flash(f"Undone: {move.name}.")
        else:
            self.host.flash("Nothing to undo.")

    def set_aside(self, action: Action) -> None:
        self.session.record(action)
        self.next()
        done = "Buried until tomorrow" if action == Action.BURY else "Suspended"
        self.host.flash(f"{done}. Ctrl+Z takes it back.")
