"""Writing a card. What is typed is kept as a draft, so no way of leaving loses it."""

from textual import on
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Grid, Horizontal
from textual.widgets import Input, Label, TextArea

from cards.decks.note import Card
from quiz.study.card_actions import CardActions
from quiz.study.card_draft import Draft
from quiz.tui.messages import refusals_shown, say
from quiz.tui.screen import TutorScreen, host_of
from quiz.tui.widgets.button import FlatButton
from quiz.tui.widgets.dialogs import Choose
from quiz.tui.widgets.line import Line
from quiz.tui.widgets.menu import Entry


class EditScreen(TutorScreen):
    BINDINGS = [
        Binding("ctrl+s", "save", "Save"),
        Binding("tab", "app.focus_next", "Next field"),
        Binding("ctrl+r", "discard", "Discard"),
        Binding("escape", "back", "Keep as a draft"),
    ]
    HELP = (
        "Write a question on the front and its answer on the back. For a cloze, put the whole "
        "sentence on the front and mark what to hide as {{c1::like this}}. Separate tags and "
        "sources with commas. An edited card keeps its progress.\n\n"
        "Ctrl+Z undoes typing. Until you save or discard it, your text is kept as a draft."
    )

    def __init__(self, actions: CardActions, card: Card | None, deck: str | None = None) -> None:
        super().__init__()
        self.actions, self.card = actions, card
        self.draft = Draft(actions.collection.home, card, deck)

    def body(self) -> ComposeResult:
        fields = self.draft.fields
        self.set_heading(
            "Edit a card" if self.card else "Add a card", self.card.deck if self.card else ""
        )
        self.set_status("your unsaved draft" * self.draft.is_changed)
        long = [name for name, text in fields.items() if name in ("Front", "Back") or "\n" in text]
        self.sides = {name: TextArea(fields[name], highlight_cursor_line=False) for name in long}
        self.lines = {name: Line(text) for name, text in fields.items() if name not in self.sides}
        for name, side in self.sides.items():
            side.border_title = name
            side.cursor_location = side.document.end
            yield side
        with Grid(id="fields"):
            for name, line in self.lines.items():
                yield from (Label(name), line)
        with Horizontal(id="buttons"):
            yield FlatButton("Save", id="save", action="screen.save")
            yield FlatButton("Discard", action="screen.discard")

    @on(Input.Changed)
    @on(TextArea.Changed)
    def keep_draft(self) -> None:
        texts = {name: side.text for name, side in self.sides.items()}
        with refusals_shown(self):
            self.draft.keep(texts | {name: line.value for name, line in self.lines.items()})

    def on_input_submitted(self) -> None:
        self.focus_next()

    def action_save(self) -> None:
        if not self.card:
            self.actions.add(self.draft.deck, self.draft.as_note())
        elif self.draft.is_changed:
            self.actions.replace(self.card, self.draft.as_note())
        self._close()

    def action_discard(self) -> None:
        entries = [Entry("Keep editing", lambda: None), Entry("Discard them", self._close, key="y")]
        if self.draft.is_changed:
            self.app.push_screen(Choose("Discard your changes?", entries))
        else:
            self._close()

    def _close(self) -> None:
        self.draft.discard()
        host_of(self).back()

    def leave(self) -> None:
        if self.draft.is_changed:
            say(self, "Not saved yet. Your draft will be there when you open this card again.")
