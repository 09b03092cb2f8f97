"""A page says what to show and what each key does. It holds no widgets.

Pushing a Textual screen takes 25 times as long as repainting one, so there is only ever one.
"""

from collections.abc import Callable
from typing import NamedTuple, Protocol

from rich.style import Style
from rich.text import Text

from cards.collection import Collection

KEY_NAMES = {"escape": "esc", "question_mark": "?", "slash": "/", "minus": "-", "plus": "+",
             "up": "↑", "down": "↓",
             "left": "←", "right": "→", "pageup": "pgup", "pagedown": "pgdn"}  # fmt: skip


class Key(NamedTuple):
    keys: str  # Textual's names, separated by spaces; the first is the one shown
    label: str
    action: Callable[[], object]
    shown: bool = True  # in the footer, and not only in the help

    @property
    def first(self) -> str:
        return self.keys.split()[0]

    @property
    def name(self) -> str:
        return KEY_NAMES.get(self.first, self.first.replace("ctrl+", "^"))


class Host(Protocol):
    """What a page may ask of the app."""

    collection: Collection

    def open(self, page: "Page") -> None: ...
    def replace(self, page: "Page") -> None: ...
    def back(self) -> None: ...
    def home(self) -> None: ...
    def leave(self) -> None: ...
    def flash(self, message: str, style: str = "muted") -> None: ...
    def soon(self, work: Callable[[], object]) -> None: ...
    def close(self, page: "Page") -> None: ...
    def from_thread(self, action: Callable[[], object]) -> None: ...


class Page:
    title = ""
    about = ""  # a paragraph for the help
    invitation: str | None = None  # a page with an answer box says here what goes in it
    typed = ""
    ticks = False
    boxed = True  # or else the page draws the text itself, and it may have several lines
    selection = (0, 0)  # in the typed text; the cursor is at the second
    cursor_to: int | None = None
    select_typed = False  # once, so that typing replaces the text and an arrow keeps it
    in_view: range | None = None  # lines of the body to scroll to, once
    top = left = 0  # how far the body is scrolled
    width, height = 76, 20  # the room that the body was last given

    def __init__(self, host: Host) -> None:
        self.host = host

    def status(self) -> Text:
        """The right-hand side of the header."""
        return Text()

    def body(self, width: int) -> list[Text]:
        return []

    def notice(self, width: int) -> list[Text]:
        """Lines that stay in view under the body."""
        return []

    def echo(self) -> Text:
        """The line under the answer box."""
        return Text()

    def keys(self) -> list[Key]:
        return [self.back_key()]

    def back_key(self) -> Key:
        return Key("escape", "Back", self.host.back)

    def scroll(self, columns: int, rows: int) -> None:
        self.left += columns
        self.top += rows

    def on_tick(self) -> None:
        """A second has passed."""

    def on_typed(self) -> None:
        """The text in the answer box changed."""

    def on_click(self, target: str) -> None:
        """A part of the body that was made `clickable` was clicked."""

    def on_return(self) -> None:
        """The page above this one closed."""

    def on_leave(self) -> None:
        """This page is about to close."""


def clickable(text: Text, target: str) -> Text:
    text.stylize(Style.from_meta({"target": target}))
    return text
