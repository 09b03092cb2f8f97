"""Practice: choose a kind of problem, and get as many as you like."""

from collections.abc import Sequence
from contextlib import suppress
from functools import partial

from rich.text import Text

from cards.memory import Rating
from quiz.errors import Refusal
from quiz.exercises.catalogue import KINDS, LEVELS, TOPICS, Kind, kinds_named
from quiz.study.attempt import Attempt
from quiz.study.practice import Practice
from quiz.tui.menu import MenuPage, Option
from quiz.tui.page import Host, Key, Page


class Practising:
    def __init__(self, host: Host, practice: Practice) -> None:
        self.host = host
        self.practice = practice

    def page(self, attempt: Attempt | None = None) -> Page:
        from quiz.tui.problem import ProblemPage

        self.shown = ProblemPage(self.host, attempt or self.practice.next_attempt(), self)
        self.host.soon(self._prepare)
        return self.shown

    def _prepare(self) -> None:
        with suppress(Refusal):
            self.practice.prepare()

    def status(self) -> Text:
        ratings = self.practice.ratings
        right = sum(rating > Rating.Again for rating in ratings)
        return Text(f"{right}/{len(ratings)} right" if ratings else "", "muted")

    def record(self, attempt: Attempt) -> tuple[str, bool]:
        entries = self.practice.record(attempt)
        self.host.soon(self._prepare)  # The level may have changed.
        return "", len(entries) > 1

    def next(self) -> None:
        self.shown.on_leave()
        self.host.replace(self.page())

    def another(self, attempt: Attempt, *, skip: bool) -> None:
        if skip:
            self.practice.coach.skip_ahead(attempt)
        self.next()

    def keys(self, *, typing: bool) -> list[Key]:
        return [
            Key("ctrl+n", "Skip to another problem", self.next, shown=False),
            Key("ctrl+l", "Change the level", self.change_level, shown=False),
        ]

    def change_level(self) -> None:
        choices, coach = [None, *LEVELS], self.practice.coach
        coach.level = choices[(choices.index(coach.level) + 1) % len(choices)]
        self.next()
        self.host.flash(
            f"Level {coach.level}." if coach.level else "The level now follows your results."
        )


def practise(host: Host, kinds: Sequence[Kind]) -> None:
    host.open(Practising(host, Practice(host.collection, kinds)).page())


class KindsPage(MenuPage):
    title = "Practice"
    about = "Every problem has fresh numbers. The level rises and falls with your results."

    def __init__(self, host: Host) -> None:
        start = partial(practise, host)
        options = [
            Option(
                "Everything", partial(start, kinds_named(None)), f"all {len(KINDS)} kinds, mixed"
            )
        ]
        for topic in TOPICS:
            kinds = kinds_named(topic)
            options.append(Option(topic.capitalize(), partial(start, kinds), "mixed"))
            options += [
                Option(f"  {kind.name}", partial(start, [kind]), kind.title) for kind in kinds
            ]
        super().__init__(host, options=options)


class AlgorithmsPage(MenuPage):
    title = "Grow a tree by hand"

    def __init__(self, host: Host) -> None:
        options = [
            Option("ID3", partial(self.start, 1), "information gain, a branch per value"),
            Option("CART", partial(self.start, 2), "Breiman's: Gini gain, two-way splits"),
            Option("C4.5", partial(self.start, 3), "the textbook's: gain ratio, and thresholds"),
        ]
        super().__init__(host, options=options)

    def start(self, level: int) -> None:
        from quiz.tui.problem import ProblemPage

        practice = Practice(self.host.collection, [KINDS["build-tree"]], level)
        practice.coach.unaided.add("build-tree")
        page = Practising(self.host, practice).page()
        assert isinstance(page, ProblemPage)
        self.host.open(page)
        page.build()
