"""The options of a multiple-choice question."""

from string import ascii_lowercase

from textual import events
from textual.widgets import OptionList

from quiz.document.blocks import styled
from quiz.study.concept_quiz import Asked
from quiz.tui.widgets.document import content


class Choices(OptionList):
    """A letter or a number chooses, as Enter and a click do."""

    def show(self, asked: Asked, chosen: str = "") -> None:
        self.set_options(
            content(styled("● " if option == chosen else "○ ", (f"{letter}  ", "strong"), option))
            for letter, option in zip(ascii_lowercase, asked.options, strict=False)
        )
        self.highlighted = asked.options.index(chosen) if chosen in asked.options else None

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return not action.startswith("page_")  # Those keys scroll the question.

    def on_key(self, event: events.Key) -> None:
        for place, letter in enumerate(ascii_lowercase[: self.option_count]):
            if event.key in (letter, str(place + 1)):
                event.stop()
                self.highlighted = place
                self.action_select()
