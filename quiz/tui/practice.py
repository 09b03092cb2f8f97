"""Practice: choose a kind of problem, and get as many as you like."""

from collections.abc import Sequence
from functools import partial

from rich.text import Text

from cards.scheduling import Rating
from quiz.attempt import Attempt
from quiz.exercises.catalogue import KINDS, LEVELS, TOPICS, Kind, kinds_named
from quiz.practice import Practice
from quiz.tui.menu import MenuPage, Option
from quiz.tui.page import Host, Key, Page


class Practising:
    def __init__(self, host: Host, practice: Practice) -> None:
        self.host = host
        self.practice = practice

    def page(self) -> Page:
        from quiz.tui.problem import ProblemPage

        return ProblemPage(self.host, Attempt(self.practice.next_problem()), self)

    def status(self) -> Text:
        ratings = self.practice.ratings
        right = sum(rating > Rating.Again for rating in ratings)
        return Text(f"{right}/{len(ratings)} right" if ratings else "", "muted")

    def record(self, attempt: Attempt) -> str:
        self.practice.record(attempt)
        return ""

    def next(self) -> None:
        self.host.replace(self.page())

    def keys(self, *, typing: bool) -> list[Key]:
        return [
            Key("ctrl+n", "Skip to another problem", self.next, shown=False),
            Key("ctrl+l", "Change the level", self.change_level, shown=False),
        ]

    def change_level(self) -> None:
        choices = [None, *LEVELS]
        level = self.practice.level = choices[
            (choices.index(self.practice.level) + 1) % len(choices)
        ]
        self.next()
        self.host.flash(f"Level {level}." if level else "The level now follows your results.")


class KindsPage(MenuPage):
    title = "Practice"
    about = "Every problem has fresh numbers. The level rises and falls with your results."

    def __init__(self, host: Host) -> None:
        options = [
            Option(
                "Everything",
                partial(self.start, kinds_named(None)),
                f"all {len(KINDS)} kinds, mixed",
            )
        ]
        for topic in TOPICS:
            kinds = kinds_named(topic)
            options.append(Option(topic.capitalize(), partial(self.start, kinds), "mixed"))
            options += [
                Option(f"  {kind.name}", partial(self.start, [kind]), kind.title) for kind in kinds
            ]
        super().__init__(host, options=options)

    def start(self, kinds: Sequence[Kind]) -> None:
        self.host.open(Practising(self.host, Practice(self.host.collection, kinds)).page())
