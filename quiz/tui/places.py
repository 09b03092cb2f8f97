"""Everywhere that Home and the command palette lead. Each screen is loaded when it is opened."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any, NamedTuple

from textual.app import App
from textual.screen import Screen

from cards.collection import Collection
from cards.store.due import Scope
from cards.store.statistics import by_topic
from quiz.exercises.catalogue import KINDS, TOPICS, kinds_named
from quiz.study.daily_queue import Selection
from quiz.tui.screen import host_of

Opener = Callable[[App[None]], Screen[Any]]


class Place(NamedTuple):
    key: str
    name: str
    screen: Opener


def home(app: App[None]) -> Screen[Any]:
    from quiz.tui.home import HomeScreen

    return HomeScreen([(name, [place[:2] for place in group]) for name, group in GROUPS.items()])


def session(app: App[None], selection: Selection | None = None) -> Screen[Any]:
    from quiz.tui.study.session import SessionScreen

    return SessionScreen(selection)


def practice(app: App[None], name: str, by_hand: int | None = None) -> Screen[Any]:
    """`by_hand` is the level of a tree to grow."""
    from quiz.study.practice import Practice
    from quiz.tui.study.practice import PracticeScreen

    problems = Practice(host_of(app).collection, kinds_named(name), by_hand)
    if by_hand:
        problems.coach.unaided.add(name)
    return PracticeScreen(problems, by_hand=bool(by_hand))


def _kinds(app: App[None]) -> Screen[Any]:
    from quiz.tui.study.practice import KindsScreen

    return KindsScreen()


def _choice(app: App[None], title: str, choices: dict[tuple[str, str], Opener]) -> Screen[Any]:
    from quiz.tui.widgets.dialogs import Choose
    from quiz.tui.widgets.menu import Entry

    def show(opener: Opener) -> None:
        app.push_screen(opener(app))

    return Choose(
        title, (Entry(name, partial(show, o), more) for (name, more), o in choices.items())
    )


def _algorithms(app: App[None]) -> Screen[Any]:
    names = (
        ("ID3", "information gain, a branch per value"),
        ("CART", "Breiman's: Gini gain, two-way splits"),
        ("C4.5", "the textbook's: gain ratio, and thresholds"),
    )
    grow = {
        name: partial(practice, name="build-tree", by_hand=n) for n, name in enumerate(names, 1)
    }
    return _choice(app, "Grow a tree by hand", dict(grow))


def _card_topics(collection: Collection) -> dict[tuple[str, str], Opener]:
    from quiz.views.progress import topic_name

    topics = by_topic(collection.queues())
    return {
        (topic_name(each, topics[0].deck), f"{each.learnt} of {each.total} learnt"): partial(
            session, selection=Selection(Scope(each.deck, each.topic), again=True)
        )
        for each in topics
    }


def _topics(app: App[None]) -> Screen[Any]:
    return _choice(app, "Every card of a topic, due or not", _card_topics(host_of(app).collection))


def _quiz(app: App[None]) -> Screen[Any]:
    from quiz.tui.study.quiz import QuizScreen

    return QuizScreen()


def _exam(app: App[None]) -> Screen[Any]:
    from quiz.tui.mock_exam.start import StartScreen

    return StartScreen()


def _explorer(app: App[None]) -> Screen[Any]:
    from quiz.tui.explorer import choose_table

    return choose_table(app)


def _calculator(app: App[None]) -> Screen[Any]:
    from quiz.tui.calculator import CalculatorScreen

    return CalculatorScreen()


def _cards(app: App[None]) -> Screen[Any]:
    from quiz.tui.cards.browse import BrowseScreen

    return BrowseScreen()


def _import(app: App[None]) -> Screen[Any]:
    from quiz.tui.cards.import_preview import choose_file

    return choose_file(app)


def _plan(app: App[None]) -> Screen[Any]:
    from quiz.tui.exam_plan import PlanScreen

    return PlanScreen()


def _progress(app: App[None]) -> Screen[Any]:
    from quiz.tui.progress import ProgressScreen

    return ProgressScreen()


def _settings(app: App[None]) -> Screen[Any]:
    from quiz.tui.settings import SettingsScreen

    return SettingsScreen()


GROUPS = {
    "Learn": [
        Place("s", "Today's session", session),
        Place("t", "Go through a topic", _topics),
        Place("p", "Practise problems", _kinds),
        Place("g", "Grow a tree by hand", _algorithms),
    ],
    "Test yourself": [Place("i", "Quiz on the ideas", _quiz), Place("m", "Mock exam", _exam)],
    "Your own": [
        Place("x", "Explore a table", _explorer),
        Place("c", "Calculator", _calculator),
        Place("b", "Browse and edit cards", _cards),
        Place("n", "Import notes or cards", _import),
    ],
    "": [
        Place("e", "Exam plan", _plan),
        Place("r", "Progress", _progress),
        Place("o", "Settings", _settings),
    ],
}
PLACES = {place.name: place.screen for group in GROUPS.values() for place in group}


def everywhere(collection: Collection) -> Iterator[tuple[str, Opener]]:
    """Every screen, topic and kind of problem."""
    yield from PLACES.items()
    for (name, _), opener in _card_topics(collection).items():
        yield f"Go through the cards on {name}", opener
    for topic in TOPICS:
        yield f"Practise {topic}, mixed", partial(practice, name=topic)
    for kind in KINDS.values():
        yield f"Practise: {kind.title} ({kind.name})", partial(practice, name=kind.name)
