"""A list to choose from, by arrow keys, by a letter or with the mouse."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from rich.cells import cell_len
from rich.text import Text

from quiz.render.terminal import pad
from quiz.tui.page import Host, Key, Page, clickable


class Option(NamedTuple):
    label: str
    action: Callable[[], object]
    detail: str | Text = ""
    key: str = ""


def tabs(names: Sequence[str], chosen: int) -> Text:
    """The chosen one is in brackets, as well as in colour."""
    return Text.assemble(
        *(
            (f"[{name}]", "heading") if n == chosen else (f" {name} ", "muted")
            for n, name in enumerate(names)
        )
    )


class MenuPage(Page):
    def __init__(self, host: Host, title: str = "", options: Sequence[Option] = ()) -> None:
        super().__init__(host)
        self.title = title or self.title
        self.options = options
        self.cursor = 0
        self._follow_cursor = False

    def heading(self, width: int) -> list[Text]:
        """Lines above the options."""
        return []

    def body(self, width: int) -> list[Text]:
        return self.under(self.heading(width), self.rows(width))

    def under(self, heading: list[Text], rows: list[Text]) -> list[Text]:
        if self._follow_cursor:
            row = len(heading) + self.cursor
            self.in_view = range(row if self.cursor else 0, row + 1)
            self._follow_cursor = False
        return heading + rows

    def rows(self, width: int) -> list[Text]:
        labels = min(
            width // 2, max((cell_len(option.label) for option in self.options), default=0)
        )
        keyed = any(option.key for option in self.options)
        rows = []
        for place, option in enumerate(self.options):
            row = Text.assemble(
                ("▸ " if place == self.cursor else "  ", "accent"),
                (pad(option.key, 3) if keyed else "", "key"),
                pad(option.label, labels) + "  ",
                Text(option.detail, "muted") if isinstance(option.detail, str) else option.detail,
            )
            row.rstrip()
            row.truncate(width, overflow="ellipsis", pad=True)
            if place == self.cursor:
                row.stylize_before("selected")
            rows.append(clickable(row, str(place)))
        return rows

    def keys(self) -> list[Key]:
        return [*self.menu_keys(), self.back_key()]

    def menu_keys(self, verb: str = "Choose") -> list[Key]:
        if not self.options:
            return []
        return [
            Key("enter", verb, self.options[self.cursor].action),
            Key("down", "Move", partial(self.move, 1)),
            Key("up", "Up", partial(self.move, -1), shown=False),
            Key("pagedown", "Ten down", partial(self.move, 10), shown=False),
            Key("pageup", "Ten up", partial(self.move, -10), shown=False),
            *(Key(each.key, each.label, each.action, False) for each in self.options if each.key),
        ]

    def move(self, steps: int) -> None:
        place, count = self.cursor + steps, len(self.options)
        self.cursor = place % count if abs(steps) == 1 else min(max(place, 0), count - 1)
        self._follow_cursor = True

    def on_click(self, target: str) -> None:
        self.cursor = min(int(target), len(self.options) - 1)
        self.options[self.cursor].action()
