"""The settings."""

from contextlib import suppress
from functools import partial

from rich.text import Text

from cards.settings import ALLOWED
from quiz.render.terminal import wrap
from quiz.tui.ask import AskPage
from quiz.tui.menu import MenuPage, Option
from quiz.tui.page import Host

LABELS = {
    "new_cards_per_day": "New cards a day",
    "target_retention": "Target retention",
    "day_ends_at": "The day ends at",
    "theme": "Theme",
}


class SettingsPage(MenuPage):
    title = "Settings"

    def __init__(self, host: Host) -> None:
        super().__init__(host)
        self.on_return()

    def on_return(self) -> None:
        settings = self.host.collection.settings._asdict()
        self.options = [
            Option(label, partial(self.ask, name, settings[name]), str(settings[name]))
            for name, label in LABELS.items()
        ]

    def notice(self, width: int) -> list[Text]:
        return wrap(
            Text(f"They are kept in {self.host.collection.home / 'settings.toml'}", "muted"), width
        )

    def ask(self, name: str, value: object) -> None:
        question = f"Give {ALLOWED[name]}."
        self.host.open(
            AskPage(self.host, LABELS[name], question, partial(self.change, name), str(value))
        )

    def change(self, name: str, typed: str) -> None:
        value: object = typed
        with suppress(ValueError):
            number = float(typed.replace(",", ".").removesuffix(":00").removesuffix("%"))
            if name == "target_retention":
                value = number / 100 if number > 1 else number
            elif number.is_integer():
                value = int(number)
        self.host.collection.change_setting(name, value)
        self.host.back()
