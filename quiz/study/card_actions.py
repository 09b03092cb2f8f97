"""What can be done to a card, wherever it is shown, and taking it back."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from cards.collection import Collection
from cards.decks.note import Card, Note
from cards.store.review_log import Action


class Undo(NamedTuple):
    done: str
    take_back: Callable[[], object]


class CardActions:
    """`keep` is told of each action once it is done."""

    def __init__(self, collection: Collection, keep: Callable[[Undo], object]) -> None:
        self.collection, self.keep = collection, keep

    def add(self, deck: str, note: Note) -> None:
        self._edit("Added", None, note, deck)

    def replace(self, card: Card, note: Note) -> None:
        self._edit("Edited", card, note)

    def delete(self, card: Card) -> None:
        others = ", with the note's other clozes" * (card.note.cloze.count("{{c") > 1)
        self._edit(f"Deleted{others}", card, None)

    def suspend_or_resume(self, card: Card) -> None:
        if self.collection.progress.memory(card.id).suspended:
            self._log("Resumed", card, Action.RESUME)
        else:
            self._log("Suspended", card, Action.SUSPEND)

    def reset(self, card: Card) -> None:
        self._log("Reset to new", card, Action.RESET)

    def _log(self, done: str, card: Card, action: Action) -> None:
        progress = self.collection.progress
        self.keep(Undo(done, partial(progress.undo, progress.record(card.id, action))))

    def _edit(self, done: str, card: Card | None, note: Note | None, deck: str = "") -> None:
        from cards.editor import Editor  # The first card need not wait for YAML.

        editor = Editor(self.collection)
        change = editor.replace(card, note) if card else editor.add(deck, note or Note(""))
        self.keep(Undo(done, partial(editor.undo, change)))
