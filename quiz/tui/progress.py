"""Progress, a view at a time. Every row leads to something to do."""

from collections.abc import Callable
from functools import partial

from rich.text import Text

from cards.store.due import Scope
from quiz.document.numbers import counted
from quiz.exercises.catalogue import kinds_named
from quiz.marking.mistakes import KNOWN
from quiz.render.charts import meter
from quiz.render.terminal import wrap
from quiz.study.daily_queue import Selection
from quiz.study.progress_report import Report
from quiz.tui.browse import CardDetailPage
from quiz.tui.menu import MenuPage, Option, tabs
from quiz.tui.page import Host, Key
from quiz.tui.practice import practise
from quiz.tui.study import study
from quiz.views.days import day_text
from quiz.views.progress import MASTERY, calendar_section, coverage_section
from quiz.views.topics import topic_name

View = tuple[Callable[[int], list[Text]], list[Option]]
VIEWS = ("Topics", "Calendar", "Kinds", "Mistakes", "Exams")


def _said(text: str) -> Callable[[int], list[Text]]:
    return lambda width: wrap(Text(text, "muted"), width)


class ProgressPage(MenuPage):
    title = "Progress"
    about = (
        f"{MASTERY}\n\nTrue retention is the share of cards and problems that you got right at the "
        "first try of a day, among those last seen on an earlier day."
    )

    def __init__(self, host: Host) -> None:
        super().__init__(host)
        self.view = 0
        self.on_return()

    def on_return(self) -> None:
        self.report = Report(self.host.collection)
        self.turn(0)

    def turn(self, views: int) -> None:
        self.view = (self.view + views) % len(VIEWS)
        self.opening, self.options = _said("Loading…"), []
        self.host.soon(self.load)

    def load(self) -> None:
        self.opening, self.options = getattr(self, VIEWS[self.view].lower())()
        self.cursor = self.top = 0

    def heading(self, width: int) -> list[Text]:
        return [*self.opening(width), Text()]

    def status(self) -> Text:
        return tabs(VIEWS, self.view)

    def keys(self) -> list[Key]:
        turns = [
            Key("tab right", "Next view", partial(self.turn, 1)),
            Key("shift+tab left", "Previous view", partial(self.turn, -1), False),
        ]
        return [*turns, *self.menu_keys(), self.back_key()]

    def start(self, selection: Selection) -> None:
        self.host.open(study(self.host, selection))

    def topics(self) -> View:
        report = self.report
        options = [
            Option(
                topic_name(topic, report.topics[0][0].deck),
                partial(self.start, Selection(Scope(topic.deck, topic.topic), again=True)),
                Text.assemble(
                    meter(mastery),
                    (f"   {topic.seen}/{topic.total} seen, {topic.learnt} learnt", "muted"),
                ),
            )
            for topic, mastery in report.topics
        ]
        return lambda width: [
            *coverage_section(report, width),
            Text(),
            Text("Mastery", "heading"),
            *_said(MASTERY)(width),
        ], options

    def calendar(self) -> View:
        return partial(calendar_section, self.report), [
            Option("Study now", partial(self.start, Selection()))
        ]

    def kinds(self) -> View:
        kinds = sorted(self.report.kinds, key=lambda each: (not each.attempts, each.mastery))
        options = [
            Option(
                kind.name,
                partial(practise, self.host, [kind]),
                Text.assemble(
                    meter(mastery),
                    (
                        f"   level {level}, {counted(tries, 'try', 'tries')}"
                        if tries
                        else "   not tried",
                        "muted",
                    ),
                ),
            )
            for kind, mastery, level, tries in kinds
        ]
        return _said(
            "Mastery of each kind of problem, the weakest first. Choose one to practise."
        ), options

    def mistakes(self) -> View:
        known = [(name, count) for name, count in self.report.mistakes if name in KNOWN]
        options = [
            Option(
                name,
                partial(self.show_card, KNOWN[name].card),
                f"{count}× · it {KNOWN[name].explanation}",
            )
            for name, count in known
        ]
        options += [
            Option(
                "reword this card",
                partial(self.show_card, card.id),
                f"{memory.lapses} lapses · {' '.join(card.front.split())}",
            )
            for card, memory in self.report.leeches
        ]
        if not options:
            return _said(
                "Mistakes that you repeat, and cards that keep lapsing, will be listed here."
            ), [Option("Practise problems", partial(practise, self.host, kinds_named(None)))]
        return _said(
            "Your commonest mistakes, and cards that keep lapsing. Choose one to see its card."
        ), options

    def exams(self) -> View:
        from quiz.tui.exam import ExamMenu

        def lines(width: int) -> list[Text]:
            papers = self.report.papers[-12:]
            rows = [
                Text.assemble(
                    f"{day_text(p.day, self.report.today):<18}",
                    meter(p.share),
                    (f"   {p.score}", "muted"),
                )
                for p in papers
            ]
            return rows or _said("Your mock exams will be listed here.")(width)

        return lines, [Option("Sit a mock exam", lambda: self.host.open(ExamMenu(self.host)))]

    def show_card(self, card: str) -> None:
        self.host.open(CardDetailPage(self.host, card))
