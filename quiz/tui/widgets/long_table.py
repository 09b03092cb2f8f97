"""A table of cards that may be very long, and so fetches its rows as the cursor nears them."""

from collections.abc import Callable, Sequence

from rich.text import Text
from textual.widgets import DataTable

from cards.fileio.text import printable

PAGE = 60
LAST_COLUMN = 12


class LongTable(DataTable[Text]):
    def __init__(self, fetch: Callable[[int], Sequence[tuple[str, str]]]) -> None:
        """`fetch` gives the first so many rows."""
        super().__init__(cursor_type="row", show_header=False)
        self.fetch, self.limit, self._width = fetch, PAGE, 0

    def reload(self, row: int | None = None) -> None:
        row = self.cursor_row if row is None else row
        self.limit = row + PAGE
        self.clear(columns=True)
        self._width = self.size.width
        self.add_column("", width=max(10, self._width - LAST_COLUMN - 5))
        self.add_column("", width=LAST_COLUMN)
        self._extend()
        self.move_cursor(row=row)

    def _extend(self) -> None:
        for cells in self.fetch(self.limit)[self.row_count :]:
            lines = (printable(" ".join(cell[:300].split())) for cell in cells)
            self.add_row(*(Text(line, no_wrap=True, overflow="ellipsis") for line in lines))

    def on_resize(self) -> None:
        if self.size.width != self._width:
            self.reload()

    def watch_scroll_y(self, old_value: float, new_value: float) -> None:
        super().watch_scroll_y(old_value, new_value)
        if self.row_count == self.limit and new_value + 2 * self.size.height > self.limit:
            self.limit *= 2
            self._extend()
