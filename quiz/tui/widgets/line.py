"""A one-line box to type in."""

from textual import events
from textual.widgets import Input

MAX_TYPED = 100_000


class Line(Input):
    def __init__(self, value: str = "", hint: str = "", *, select_on_focus: bool = False) -> None:
        super().__init__(value, hint, select_on_focus=select_on_focus)
        self.cursor_blink = False

    def check_consume_key(self, key: str, character: str | None) -> bool:
        """No answer starts with ? or a space, so in an empty box they are commands."""
        is_command = not self.value and key in ("question_mark", "space")
        return not is_command and super().check_consume_key(key, character)

    def on_paste(self, event: events.Paste) -> None:
        """Input would keep only the first line."""
        event.text = " ".join(event.text.split())[: MAX_TYPED - len(self.value)]
