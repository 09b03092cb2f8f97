"""A list of things to do, each with its own key."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from textual import events
from textual.binding import Binding
from textual.widgets import OptionList
from textual.widgets.option_list import Option

from quiz.document.blocks import styled
from quiz.render.lines import pad, text_of
from quiz.tui.messages import refusals_shown
from quiz.tui.widgets.document import content


class Entry(NamedTuple):
    """Without an action, it heads a group."""

    label: str
    action: Callable[[], object] | None = None
    detail: str = ""
    key: str = ""


class Menu(OptionList):
    BINDINGS = [Binding("enter", "select", "Open")]

    def __init__(self, entries: Iterable[Entry] = (), title: str = "") -> None:
        super().__init__(markup=False)
        self.border_title = content(title)
        self.show(entries)

    def show(self, entries: Iterable[Entry]) -> None:
        self.entries, place = list(entries), self.highlighted or 0
        width = min(34, max((len(e.label) for e in self.entries if e.detail), default=0))
        has_keys = any(entry.key for entry in self.entries)
        self.set_options(_option(entry, width, has_keys) for entry in self.entries)
        choices = [n for n, entry in enumerate(self.entries) if entry.action]
        self.highlighted = next((n for n in choices if n >= place), max(choices, default=None))

    def on_key(self, event: events.Key) -> None:
        for place, entry in enumerate(self.entries):
            if entry.key == event.key:
                event.stop()
                self.highlighted = place
                self.action_select()

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        event.stop()
        with refusals_shown(self):
            if action := self.entries[event.option_index].action:
                action()


def _option(entry: Entry, width: int, has_keys: bool) -> Option:
    if not entry.action:
        return Option(content(styled((entry.label.upper(), "muted"))), disabled=True)
    # Colours would not read on the highlighted row, so only weight tells the parts apart.
    key = f" {entry.key or ' '}  " if has_keys else " "
    detail = entry.detail and f"   {text_of(entry.detail).plain}"
    return Option(content(styled((key, "strong"), pad(entry.label, width), detail)))
