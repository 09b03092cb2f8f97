"""The one widget on screen. Changing Textual's layout costs three times a repaint, so none does."""

from collections.abc import Sequence

from rich.console import Console
from rich.segment import Segment
from rich.text import Text
from textual.geometry import Region
from textual.strip import Strip
from textual.widget import Widget


class Canvas(Widget):
    def __init__(self) -> None:
        super().__init__()
        self.console = Console()  # resolves the named styles
        self.lines: Sequence[Text] = []

    def show(self, lines: Sequence[Text]) -> None:
        """Repaint only the lines that changed."""
        old, self.lines = self.lines, lines
        if len(old) != len(lines):
            self.refresh()
            return
        changed = [
            y for y, (before, after) in enumerate(zip(old, lines, strict=True)) if before != after
        ]
        if changed:
            self.refresh(*(Region(0, y, self.size.width, 1) for y in changed))

    def target_at(self, x: int, y: int) -> str:
        """What is there now. A click's own style may be from a page that has since closed."""
        styles = [segment.style for segment in self.render_line(y).crop(x, x + 1)]
        return next((str(style.meta.get("target", "")) for style in styles if style), "")

    def render_line(self, y: int) -> Strip:
        line = self.lines[y] if y < len(self.lines) else Text()
        base = self.rich_style
        segments = Segment.apply_style(line.render(self.console), base)
        return Strip(segments).adjust_cell_length(self.size.width, base)
