"""A question and its working: side by side when there is room, or else one under the other."""

from textual.containers import ScrollableContainer

from quiz.tui.widgets.document import Document, Pane


class TwoPanes(ScrollableContainer, can_focus=False):
    def __init__(self, left_title: str, right_title: str) -> None:
        self.left, self.right = Document(), Document()
        self.left_pane = Pane(left_title, self.left, id="left")
        self.right_pane = Pane(right_title, self.right, id="right")
        super().__init__(self.left_pane, self.right_pane)
        self._left_off = 0.0

    @property
    def is_stacked(self) -> bool:
        return not self.app.has_class("-wide")

    def page(self, pages: int) -> None:
        panes = [self] if self.is_stacked else [self.right_pane, self.left_pane]
        for pane in panes:
            if pane.scroll_y < pane.max_scroll_y if pages > 0 else pane.scroll_y:
                pane.scroll_relative(
                    y=pages * (pane.size.height - 2), animate=False, immediate=True
                )
                return

    def to_top(self) -> None:
        for pane in (self, self.left_pane, self.right_pane):
            pane.scroll_home(animate=False, immediate=True)

    def bring_in(self, place: int) -> None:
        """Scrolls to the end of the right pane, but not so far that this block's start is lost."""

        def scroll() -> None:
            above = self.right_pane.virtual_region.y + 1 if self.is_stacked else 0
            pane = self if self.is_stacked else self.right_pane
            pane.scroll_to(y=above + self.right.line_of(place), animate=False, immediate=True)

        self.call_after_refresh(scroll)

    def glance(self) -> None:
        """Up to the question and its table, and back again."""
        self._left_off, target = self.scroll_y, 0 if self.scroll_y else self._left_off
        self.scroll_to(y=target, animate=False)
