"""The app: keeps the stack of pages, sends each key to the top one, and paints it."""

import os
from collections.abc import Callable
from functools import partial
from importlib import import_module

from rich.text import Text
from textual import events
from textual.app import App, ComposeResult
from textual.binding import Binding
from textual.widgets import Input

from cards.collection import Collection
from cards.fileio.text import printable
from quiz.errors import EXPECTED, message_of
from quiz.tui.canvas import Canvas
from quiz.tui.frame import Frame
from quiz.tui.page import Host, Key, Page
from quiz.tui.theme import PALETTES, text_styles, textual_theme

MAX_TYPED = 100_000
PAINTED = 0.025  # seconds, by when a frame is surely out
SCROLLS = {"up": (0, -1), "down": (0, 1), "pageup": (0, -10), "pagedown": (0, 10),
           "left": (-8, 0), "right": (8, 0)}  # fmt: skip
EDITS = {
    binding.key: binding.action
    for binding in Binding.make_bindings(Input.BINDINGS)
    if binding.key not in ("enter", "ctrl+c")
}


class Tutor(App[None], inherit_bindings=False):
    CSS_PATH = "styles.tcss"
    ENABLE_COMMAND_PALETTE = False
    ALLOW_SELECT = False
    AUTO_FOCUS = None
    TITLE = "treetutor"

    def __init__(self, collection: Collection, first: Callable[[Host], Page]) -> None:
        super().__init__()
        self.collection = collection
        self.canvas = Canvas()
        self.box: Input
        self.message = Text()
        self.pages: list[Page] = []
        self._once_ready: list[Callable[[], object]] = []
        for name in PALETTES:
            self.register_theme(textual_theme(name))
        self._wear_theme()
        self.pages.append(first(self))
        if faults := collection.index.faults():
            more = (
                f" (and {len(faults) - 1} more; `treetutor cards` lists them)" if faults[1:] else ""
            )
            self.flash(f"! {faults[0]}{more}", "warn")
        if notice := collection.clock_notice():
            self.flash(f"! {notice}", "warn")

    @property
    def page(self) -> Page:
        return self.pages[-1]

    def compose(self) -> ComposeResult:
        self.box = Input()
        self.paint()
        yield from (self.canvas, self.box)

    def on_ready(self) -> None:
        for work in self._once_ready:
            self.soon(work)
        self.run_worker(_load_the_engine, thread=True)
        self.set_interval(1, self._tick)

    def _tick(self) -> None:
        if not (self.is_headless or os.isatty(0)):
            # Closed without a hang-up signal. Textual would spin on it, and block in its exit.
            try:
                self.leave()
            finally:
                os._exit(1)
        if self.page.ticks:
            self.run_action_of(self.page.on_tick)

    def on_resize(self, event: events.Resize) -> None:
        if self.canvas.lines:
            self.call_later(self.paint)

    # What pages may ask for

    def open(self, page: Page) -> None:
        self.pages.append(page)

    def replace(self, page: Page) -> None:
        self.pages[-1] = page

    def back(self) -> None:
        self.page.on_leave()
        if len(self.pages) > 1:
            self.pages.pop()
            self.page.on_return()
        else:
            self.home()

    def home(self) -> None:
        from quiz.tui.home import HomePage

        self.pages = [HomePage(self)]

    def flash(self, message: str, style: str = "muted") -> None:
        self.message = Text(printable(message), style)

    def close(self, page: Page) -> None:
        page.on_leave()
        self.pages = [other for other in self.pages if other is not page]

    def soon(self, work: Callable[[], object]) -> None:
        """Do it after the screen has been painted, while the learner reads."""
        if self.canvas.lines:
            self.set_timer(PAINTED, partial(self.run_action_of, work))
        else:
            self._once_ready.append(work)

    def from_thread(self, action: Callable[[], object]) -> None:
        self.call_later(self.run_action_of, action)

    # Input

    async def on_event(self, event: events.Event) -> None:
        """Keys are handled here, one by one. Textual's own routing reorders those in a burst."""
        if isinstance(event, events.Key):
            await self.press(event.key, event.character if event.is_printable else None)
        elif isinstance(event, events.Paste):
            text = printable(event.text.replace("\r\n", "\n").replace("\r", "\n"))
            self._type(" ".join(text.split()) if self.page.boxed else text.expandtabs(4))
        else:
            await super().on_event(event)

    async def on_click(self, event: events.Click) -> None:
        target = self.canvas.target_at(*event.screen_offset)
        if target.startswith("key:"):
            await self.press(target.removeprefix("key:"))
        elif target:
            self.run_action_of(partial(self.page.on_click, target))

    def on_mouse_scroll_down(self) -> None:
        self.run_action_of(partial(self.page.scroll, 0, 2))

    def on_mouse_scroll_up(self) -> None:
        self.run_action_of(partial(self.page.scroll, 0, -2))

    async def press(self, name: str, character: str | None = None) -> None:
        self.message = Text()
        key = next((key for key in self.all_keys() if name in key.keys.split()), None)
        typing = self.page.invitation is not None
        # A letter that is also a command acts as one only while the box is empty.
        if typing and character and (self.page.typed or not key):
            self._type(character)
        elif key:
            self.run_action_of(key.action)
        elif typing and name in EDITS:
            await self.box.run_action(EDITS[name])
            self._type("")
        elif name in SCROLLS:
            self.run_action_of(partial(self.page.scroll, *SCROLLS[name]))

    def all_keys(self) -> list[Key]:
        help_keys = "f1" if self.page.typed or not self.page.boxed else "question_mark f1"
        return [
            *self.page.keys(),
            Key(help_keys, "Help", self._help),
            Key("f2", "Switch between dark and light", self._switch_theme, shown=False),
            Key("ctrl+q ctrl+c", "Quit", self.leave, shown=False),
        ]

    def run_action_of(self, action: Callable[[], object]) -> None:
        try:
            action()
        except EXPECTED as error:
            self.flash(f"! {message_of(error)}", "wrong")
        self.paint()

    def _type(self, text: str) -> None:
        if self.page.invitation is None:
            return
        if text:
            self.box.replace(text[: MAX_TYPED - len(self.box.value)], *self.box.selection)
        changed, self.page.typed = self.box.value != self.page.typed, self.box.value
        self.run_action_of(self.page.on_typed if changed else lambda: None)

    def _help(self) -> None:
        from quiz.tui.help import HelpPage

        if isinstance(self.page, HelpPage):
            self.back()
        else:
            self.open(HelpPage(self, self.page, self.all_keys()))

    def _switch_theme(self) -> None:
        self.collection.change_setting("theme", "light" if self.theme == "dark" else "dark")

    def leave(self) -> None:
        try:
            for page in reversed(self.pages):
                page.on_leave()
        finally:
            self.exit()

    # Output

    def paint(self) -> None:
        page, box = self.page, self.box
        if self.theme != self.collection.settings.theme:
            self._wear_theme()
        if box.value != page.typed:
            box.value = page.typed
            box.cursor_position = len(page.typed)
        if page.select_typed:
            page.select_typed = False
            box.select_all()
        if page.cursor_to is not None:
            box.cursor_position, page.cursor_to = page.cursor_to, None
        page.selection = box.selection
        frame = Frame(*self.size)
        page.width = frame.width
        self.canvas.show(frame.lines(page, self.all_keys(), self.message))

    def _wear_theme(self) -> None:
        self.theme = self.collection.settings.theme
        self.canvas.console.push_theme(text_styles(self.theme, no_colour=self.no_color))
        self.canvas.lines = []


def _load_the_engine() -> None:
    """While the first card is being read, so that the first problem needs no pause."""
    from quiz.exercises.catalogue import KINDS
    from quiz.exercises.generate import function_of
    from quiz.marking.calculator import parser

    parser()
    for kind in KINDS.values():
        function_of(kind)
    for page in ("problem", "exam", "progress", "plan", "edit", "settings"):
        import_module(f"quiz.tui.{page}")
    import_module("quiz.marking.tree").parser()
