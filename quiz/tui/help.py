"""Every key of the page underneath, and how the page works."""

from collections.abc import Sequence

from rich.text import Text

from quiz.render.terminal import hanging, lay_out, pad
from quiz.tui.page import Host, Key, Page


class HelpPage(Page):
    def __init__(self, host: Host, page: Page, keys: Sequence[Key]) -> None:
        super().__init__(host)
        self.title = f"Help · {page.title}"
        self.about = page.about
        self.listed = [(key.name, key.label) for key in keys]
        if not any(key.first == "up" for key in keys):
            self.listed.append(("↑ ↓", "Scroll"))

    def body(self, width: int) -> list[Text]:
        lines = [*lay_out(self.about.split("\n\n"), width), Text()] if self.about else []
        for name, label in self.listed:
            lines += hanging(Text(pad(name, 8), "key"), Text(label), width)
        home = f"Your decks, settings and progress are in {self.host.collection.home}"
        return [*lines, Text(), *hanging(Text(), Text(home, "muted"), width)]

    def keys(self) -> list[Key]:
        return [Key("escape enter q", "Back", self.host.back)]
