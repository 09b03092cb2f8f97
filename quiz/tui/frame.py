"""Arranges a page in the window: header, scrolling body, notices, answer box and keys."""

from collections.abc import Sequence

from rich.cells import cell_len
from rich.text import Text

from quiz.render.terminal import spread, wrap
from quiz.tui.page import Key, Page, clickable

MAX_WIDTH = 100
MIN_WIDTH = 20


class Frame:
    def __init__(self, columns: int, rows: int) -> None:
        self.columns = columns
        self.rows = rows
        self.margin = max(2, (columns - MAX_WIDTH) // 2) if columns > 2 * MIN_WIDTH else 0
        self.width = max(MIN_WIDTH, columns - max(1, 2 * self.margin))

    def lines(self, page: Page, keys: Sequence[Key], message: Text) -> list[Text]:
        width = self.width
        top = [self._band(spread(Text(page.title, "strong"), page.status(), width)), Text()]
        notice = page.notice(width) + (wrap(message, width)[:4] if message else [])
        bottom = [self._placed(line) for line in ([Text()] if len(notice) != 1 else []) + notice]
        if page.invitation is not None and page.boxed:
            bottom += [self._placed(self._box(page)), self._placed(self._echo(page))]
        bottom += [self._band(line) for line in self._footer(keys)]
        page.height = max(1, self.rows - len(top) - len(bottom))
        return (top + self._body(page) + bottom)[-self.rows :]

    def _body(self, page: Page) -> list[Text]:
        lines, height = page.body(self.width), page.height
        if wanted := page.in_view:
            page.top = min(max(page.top, wanted.stop - height), wanted.start)
            page.in_view = None
        page.top = max(0, min(page.top, len(lines) - height))
        shown = lines[page.top : page.top + height]
        overflow = max((len(line.plain.rstrip()) for line in shown), default=0) - self.width
        page.left = max(0, min(page.left, overflow))
        shown = [self._placed(line[page.left :] if page.left else line) for line in shown]
        for row, line in enumerate(shown):
            if mark := self._edge(line, row, page.top, height, len(lines)):
                line.truncate(self.columns - 1, overflow="crop", pad=True)
                line.append(mark, "accent" if mark in "▲▼›" else "faint")
        return shown + [Text()] * (height - len(shown))

    def _edge(self, line: Text, row: int, top: int, height: int, total: int) -> str:
        """The last column: a scrollbar, or a sign that the line goes on."""
        if cell_len(line.plain.rstrip()) >= self.columns:
            return "›"
        if total <= height:
            return ""
        if row == 0 and top:
            return "▲"
        if row == height - 1 and top + height < total:
            return "▼"
        return "┃" if top * height // total <= row <= (top + height) * height // total else "│"

    def _box(self, page: Page) -> Text:
        selection, cursor = page.selection, page.selection[1]
        text = Text(page.typed + " ") if page.typed else Text(f" {page.invitation}", "muted")
        text.stylize("cursor", min(selection), max(*selection, min(selection) + 1))
        start = max(0, cursor - self.width + 4)
        while cell_len(page.typed[start:cursor]) > self.width - 4:
            start += 1
        line = Text.assemble(("> ", "key"), text[start : start + self.width])
        line.truncate(self.width, overflow="crop", pad=True)
        line.stylize_before("panel")
        return line

    def _echo(self, page: Page) -> Text:
        """The result is at the end, so a long echo loses its start."""
        echo, room = page.echo(), self.width - 2
        if len(echo) > room:
            echo = Text.assemble(("…", "muted"), echo[len(echo) - room + 1 :])
        return Text.assemble("  ", echo)

    def _footer(self, keys: Sequence[Key]) -> list[Text]:
        buttons = [
            clickable(Text.assemble((key.name, "key"), " ", key.label), f"key:{key.first}")
            for key in keys
            if key.shown
        ]
        roomy = sum(button.cell_len + 3 for button in buttons) - 3 <= self.width
        gap = Text("   " if roomy else "  ")
        lines = buttons[:1]
        for button in buttons[1:]:
            longer = gap.join([lines[-1], button])
            lines[-1:] = [longer] if longer.cell_len <= self.width else [lines[-1], button]
        return lines[:3]

    def _placed(self, line: Text) -> Text:
        return Text.assemble(" " * self.margin, line)

    def _band(self, line: Text) -> Text:
        band = self._placed(line)
        band.truncate(self.columns, overflow="crop", pad=True)
        band.stylize_before("panel")
        return band
