"""What can be done to a card, wherever it is shown, and taking it back."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from cards.decks.note import Card
from cards.store.review_log import Action
from quiz.tui.page import Host

if TYPE_CHECKING:
    from cards.editor import Change

Undo = tuple[str, Callable[[], object]]  # what was done, and how to take it back


class CardActions:
    def __init__(self, host: Host, keep: Callable[[Undo], object]) -> None:
        self.host, self.collection, self.keep = host, host.collection, keep

    def add(self, deck: str | None = None) -> None:
        from quiz.tui.edit import EditPage

        self.host.open(EditPage(self.host, None, deck, partial(self._changed, "Added")))

    def edit(self, card: Card) -> None:
        from quiz.tui.edit import EditPage

        self.host.open(EditPage(self.host, card, card.deck, partial(self._changed, "Edited")))

    def delete(self, card: Card) -> None:
        from cards.editor import Editor

        done = (
            "Deleted, with the note's other clozes"
            if card.note.cloze.count("{{c") > 1
            else "Deleted"
        )
        self._changed(done, Editor(self.collection).replace(card, None))

    def suspend(self, card: Card) -> None:
        if self.collection.progress.memory(card.id).suspended:
            self._logged("Resumed", card, Action.RESUME)
        else:
            self._logged("Suspended", card, Action.SUSPEND)

    def reset(self, card: Card) -> None:
        self._logged("Reset to new", card, Action.RESET)

    def _logged(self, done: str, card: Card, action: Action) -> None:
        progress = self.collection.progress
        self._did(done, partial(progress.undo, progress.record(card.id, action)))

    def _changed(self, done: str, change: "Change") -> None:
        from cards.editor import Editor

        self._did(done, partial(Editor(self.collection).undo, change))

    def _did(self, done: str, undo: Callable[[], object]) -> None:
        self.keep((done, undo))
        self.host.flash(f"{done}. Ctrl+Z takes it back.")
