"""The settings. Each is saved as its box is left."""

from contextlib import suppress

from textual import on
from textual.app import ComposeResult
from textual.binding import Binding
from textual.widgets import Input

from cards.settings import ALLOWED
from quiz.document.blocks import styled
from quiz.tui.messages import refusals_shown, say
from quiz.tui.screen import TutorScreen
from quiz.tui.widgets.button import FlatButton
from quiz.tui.widgets.document import Document, Pane
from quiz.tui.widgets.line import Line

THEMES = {"dark": "Theme:  ● Dark  ○ Light", "light": "Theme:  ○ Dark  ● Light"}
LABELS = {
    "new_cards_per_day": "New cards a day",
    "target_retention": "Target retention",
    "day_ends_at": "The day ends at",
}


class SettingsScreen(TutorScreen):
    BINDINGS = [
        Binding("tab,down", "app.focus_next", "Next"),
        Binding("up", "app.focus_previous", "Previous", show=False),
    ]
    HEADING = "Settings"

    def body(self) -> ComposeResult:
        settings = self.collection.settings
        self.lines = {n: Line(str(getattr(settings, n)), select_on_focus=True) for n in LABELS}
        kept = f"They are kept in {self.collection.home / 'settings.toml'}"
        with Pane("Settings", id="sheet"):
            for name, line in self.lines.items():
                line.border_title, line.border_subtitle = LABELS[name], ALLOWED[name]
                yield line
            yield FlatButton(THEMES[settings.theme], id="theme", action="app.switch_theme")
            yield Document([styled((kept, "muted"))])

    @on(Input.Submitted)
    @on(Input.Blurred)
    def save(self) -> None:
        with refusals_shown(self):
            self.leave()

    def leave(self) -> None:
        for name, line in self.lines.items():
            if (value := _value(name, line.value)) != getattr(self.collection.settings, name):
                self.collection.change_setting(name, value)
                say(self, f"{LABELS[name]} is now {value}.")

    def on_mount(self) -> None:
        def show(theme: str) -> None:
            self.query_one(FlatButton).label = THEMES[theme]

        self.watch(self.app, "theme", show)


def _value(name: str, typed: str) -> object:
    """90% is 0.9, and 4:00 is 4."""
    with suppress(ValueError):
        number = float(typed.strip().replace(",", ".").removesuffix(":00").removesuffix("%"))
        if name == "target_retention":
            return number / 100 if number > 1 else number
        if number.is_integer():
            return int(number)
    return typed
