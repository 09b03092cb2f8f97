"""A page that asks for one line of text."""

from collections.abc import Callable

from rich.text import Text

from quiz.render.terminal import lay_out
from quiz.tui.page import Host, Key, Page


class AskPage(Page):
    """`then` may raise a refusal, which is shown while the text stays to be corrected."""

    def __init__(
        self, host: Host, title: str, question: str, then: Callable[[str], object], typed: str = ""
    ) -> None:
        super().__init__(host)
        self.title, self.question, self.then = title, question, then
        self.invitation, self.typed, self.select_typed = "", typed, True

    def body(self, width: int) -> list[Text]:
        return lay_out(self.question.split("\n\n"), width)

    def keys(self) -> list[Key]:
        return [Key("enter", "OK", lambda: self.then(self.typed.strip())), self.back_key()]


def typed_path(text: str) -> str:
    """A path as it arrives when a file is dropped on the terminal."""
    from os.path import exists, expanduser

    path = expanduser(text.strip("'\""))
    return path if exists(path) else path.replace("\\ ", " ")
