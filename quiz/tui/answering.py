"""The input that fits each type of answer: a sum, a list to pick from, a matrix or a tree."""

from collections.abc import Mapping
from functools import partial

from rich.text import Text

from quiz.document.blocks import Grid
from quiz.marking.answer import Answer
from quiz.marking.choices import letters_of
from quiz.marking.numbers import Numbers
from quiz.marking.verdict import Unreadable
from quiz.render.terminal import lay_out
from quiz.tui.page import Host, Key, Page, clickable


class AnsweringPage(Page):
    """Picking an option only writes it in the box, so typing and picking cannot disagree."""

    def __init__(self, host: Host) -> None:
        super().__init__(host)
        self.pointer = -1

    @property
    def asked(self) -> Answer | None:
        raise NotImplementedError

    def earlier(self) -> Mapping[str, float]:
        return {}

    def echo(self) -> Text:
        if not (self.asked and self.typed.strip()):
            return Text()
        try:
            return Text(f"reads as {self.asked.read(self.typed, self.earlier()).echo}", "muted")
        except Unreadable as reason:
            return Text(f"… {reason}", "muted")

    def input_lines(self, width: int) -> list[Text]:
        """Shown just above the box."""
        answer = self.asked
        if isinstance(answer, Numbers) and answer.columns:
            cells = (answer.cells(self.typed) + ["·"] * len(answer.names))[: len(answer.names)]
            named = [f"{name} {cell:<3}" for name, cell in zip(answer.names, cells, strict=True)]
            rows = [
                named[start : start + answer.columns]
                for start in range(0, len(named), answer.columns)
            ]
            return lay_out([Grid([""] * answer.columns, rows)], width)[1:]
        if not (answer and answer.options):
            return []
        picked, lines = self._picked(answer), [Text()]
        letters = letters_of(answer.options) or [""] * len(answer.options)
        for place, (letter, option) in enumerate(zip(letters, answer.options, strict=False)):
            mark = (
                ("[x]" if option in picked else "[ ]")
                if answer.several
                else "●"
                if option in picked
                else "○"
            )
            button = Text.assemble(
                (f"{mark} ", "accent"), ((f"{letter} " if letter else ""), "key"), option
            )
            if place == self.pointer:
                button.stylize_before("selected")
            if lines[-1] and lines[-1].cell_len + button.cell_len + 3 > width:
                lines.append(Text())
            lines[-1] = Text.assemble(
                lines[-1], ("   " if lines[-1] else ""), clickable(button, str(place))
            )
        return lines

    def input_keys(self) -> list[Key]:
        answer = self.asked
        if not (answer and answer.options):
            return []
        keys = [
            Key("down right", "Pick", partial(self._point, 1), not answer.several),
            Key("up left", "Pick the previous", partial(self._point, -1), False),
        ]
        return keys + (
            [Key("tab", "Tick", lambda: self.on_click(str(max(self.pointer, 0))))]
            if answer.several
            else []
        )

    def on_click(self, target: str) -> None:
        if not (answer := self.asked):
            return
        self.pointer = int(target)
        option = answer.options[self.pointer]
        picked = self._picked(answer) ^ {option}
        self.typed = (
            ", ".join(o for o in answer.options if o in picked) if answer.several else option
        )
        self.select_typed = not answer.several

    def _point(self, steps: int) -> None:
        assert self.asked
        self.pointer = (self.pointer + steps if self.pointer >= 0 else min(steps, 0)) % len(
            self.asked.options
        )
        if not self.asked.several:
            self.on_click(str(self.pointer))

    def _picked(self, answer: Answer) -> set[str]:
        try:
            value = answer.read(self.typed).value
        except Unreadable:
            return set(answer.options) if self.typed == ", ".join(answer.options) else set()
        return set(value) if answer.several else {value}
