"""One card with its history, and what can be done to it."""

from textual.app import ComposeResult
from textual.binding import Binding

from quiz.study.card_actions import CardActions, Undo
from quiz.study.timetable import Timetable
from quiz.tui.cards.edit import EditScreen
from quiz.tui.messages import say
from quiz.tui.screen import TutorScreen
from quiz.tui.widgets.document import Document, Pane
from quiz.views.card import history_blocks


class UndoingScreen(TutorScreen):
    """A screen on which cards are changed. It shows itself afresh after each change."""

    BINDINGS = [Binding("ctrl+z", "undo", "Undo", priority=True)]

    def __init__(self, done: list[Undo] | None = None) -> None:
        super().__init__()
        self.done = [] if done is None else done

    @property
    def actions(self) -> CardActions:
        return CardActions(self.collection, self._did)

    def show(self) -> None:
        raise NotImplementedError

    def _did(self, undo: Undo) -> None:
        self.done.append(undo)
        say(self, f"{undo.done}. Ctrl+Z takes it back.")
        self.show()
        self.refresh_bindings()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "undo" or bool(self.done)

    def action_undo(self) -> None:
        self.done[-1].take_back()
        say(self, f"Undone: {self.done.pop().done.lower()}.")
        self.show()
        self.refresh_bindings()


class CardScreen(UndoingScreen):
    HEADING = "A card and its history"
    BINDINGS = [
        Binding("e,ctrl+e", "edit", "Edit"),
        Binding("s", "change('suspend')", "Suspend or resume"),
        Binding("r", "change('reset')", "Reset"),
        Binding("d,delete", "change('delete')", "Delete"),
        Binding("u", "undo", "Undo", show=False),
    ]

    def __init__(self, card_id: str, done: list[Undo] | None = None) -> None:
        super().__init__(done)
        self.card_id, self.document = card_id, Document()

    def body(self) -> ComposeResult:
        self.show()
        yield Pane("", self.document, can_focus=True)

    def show(self) -> None:
        card = self.card = self.collection.index.card(self.card_id)
        blocks = history_blocks(Timetable(self.collection), card) if card else []
        self.document.show(blocks or ["This card has been deleted."])

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action in ("edit", "change"):
            return self.card is not None
        return super().check_action(action, parameters)

    def action_edit(self) -> None:
        self.app.push_screen(EditScreen(self.actions, self.card))

    def action_change(self, how: str) -> None:
        assert self.card
        actions = self.actions
        changes = {
            "suspend": actions.suspend_or_resume,
            "reset": actions.reset,
            "delete": actions.delete,
        }
        changes[how](self.card)
