"""A box to type in, under feedback and options, which says how it reads the text."""

from collections.abc import Callable, Sequence

from textual.app import ComposeResult
from textual.containers import Horizontal, ItemGrid, Vertical
from textual.widgets import Button, Static

from quiz.document.blocks import Block, styled
from quiz.marking.verdict import Unreadable
from quiz.tui.widgets.button import FlatButton
from quiz.tui.widgets.document import Document, content
from quiz.tui.widgets.line import Line


class Options(ItemGrid):
    """Buttons in rows. The text box keeps the focus, so its owner moves the pointer."""

    def __init__(self) -> None:
        super().__init__()
        self.display = False

    def show(self, labels: Sequence[str], pointer: int = -1) -> None:
        self.display = bool(labels)
        self.min_column_width = max(map(len, labels), default=0) + 4
        self.max_column_width = self.min_column_width
        buttons = [child for child in self.children if isinstance(child, Button)]
        new = [FlatButton(" ", name=str(n)) for n in range(len(buttons), len(labels))]
        self.mount_all(new)
        for place, button in enumerate(buttons + new):
            button.display = place < len(labels)
            button.label = content(labels[place] if button.display else "")
            button.set_class(place == pointer, "-pointed")


class TypingBox(Vertical):
    """`read` gives the echo for what is typed, or raises Unreadable."""

    def __init__(self, read: Callable[[str], str]) -> None:
        super().__init__()
        self.read = read
        self.feedback, self.options = Document(), Options()
        self.line, self.echo = Line(), Static(id="echo")
        self.typing = Horizontal(self.line, self.echo, id="typing")
        self.feedback.display = False

    def compose(self) -> ComposeResult:
        yield from (self.feedback, self.options, self.typing)

    def tell(self, *blocks: Block | None) -> None:
        self.feedback.show(filter(None, blocks))

    def on_mount(self) -> None:
        # Input.Changed would come a frame after the typed character.
        self.watch(self.line, "value", self.update, init=False)

    def update(self) -> None:
        try:
            echo = f"reads as {self.read(self.line.value)}" if self.line.value.strip() else ""
        except Unreadable as reason:
            echo = f"… {reason}"
        self.echo.update(content(styled((echo, "muted"))), layout=False)
