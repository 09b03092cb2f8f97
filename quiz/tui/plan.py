"""The exam plan: its date, its decks and the work until then."""

from datetime import date
from functools import partial

from rich.text import Text

from cards.exam_plan.current import current_plan, plan_for, set_plan
from cards.exam_plan.dates import read_date
from cards.exam_plan.forecast import Forecast
from cards.exam_plan.strategy import Plan
from quiz.errors import Refusal
from quiz.render.terminal import lay_out
from quiz.study.timetable import Timetable
from quiz.tui.ask import AskPage
from quiz.tui.menu import MenuPage, Option
from quiz.tui.page import Host, Key, Page
from quiz.views.exam_plan import plan_lines

ABOUT = (
    "A plan brings in every card and kind of problem in good time, spreads the work, and places "
    "reviews so that your recall peaks on the day. "
    "Missed days are made up by themselves. After the "
    "exam, ordinary scheduling resumes with nothing lost."
)


class PlanPage(Page):
    title = "Exam plan"
    about = ABOUT

    def __init__(self, host: Host) -> None:
        super().__init__(host)
        self.today = host.collection.now().day
        self.show(current_plan(host.collection))

    def show(self, plan: Plan | None) -> None:
        self.plan, self.typed = plan, ""
        self.forecast: Forecast | None = None
        self.invitation = None if plan else "15 March, Friday, in 2 weeks…"
        self.host.soon(self.predict)

    def predict(self) -> None:
        self.forecast = Timetable(self.host.collection).forecast()

    def save(self, plan: Plan | None) -> None:
        set_plan(self.host.collection, plan)
        self.show(plan)

    def body(self, width: int) -> list[Text]:
        if not self.plan:
            return lay_out(["When is the exam?", ABOUT], width)
        if not self.forecast:
            return [Text("Working out the days ahead…", "muted")]
        return plan_lines(self.plan, self.forecast, self.today, width)

    def keys(self) -> list[Key]:
        if not self.plan:
            return [Key("enter", "Plan it", self.set_date), self.back_key()]
        return [
            Key("d", "Date", partial(self.show, None)),
            Key("k", "Decks", lambda: self.host.open(DecksPage(self))),
            *(
                [Key("m", "Minutes", self.ask_minutes)]
                if self.plan.is_last_minute(self.today)
                else []
            ),
            Key("x", "Clear the plan", partial(self.save, None)),
            self.back_key(),
        ]

    def set_date(self) -> None:
        exam = read_date(self.typed, date.fromordinal(self.today))
        self.save(plan_for(self.host.collection, exam))

    def ask_minutes(self) -> None:
        def set_minutes(text: str) -> None:
            if text and not (text.isdecimal() and len(text) < 5):
                raise Refusal("give whole minutes, or nothing for no limit")
            self.save(self.plan and self.plan._replace(minutes=int(text or 0) or None))
            self.host.back()

        self.host.open(
            AskPage(self.host, self.title, "How many minutes do you have today?", set_minutes)
        )


class DecksPage(MenuPage):
    title = "Which decks does the exam cover?"

    def __init__(self, page: PlanPage) -> None:
        super().__init__(page.host)
        self.page, self.decks = page, page.host.collection.index.decks()
        self.list()

    def list(self) -> None:
        plan = self.page.plan
        self.options = [
            Option(
                f"[{'x' if plan and plan.covers(deck) else ' '}] {deck}", partial(self.toggle, deck)
            )
            for deck in self.decks
        ]

    def toggle(self, deck: str) -> None:
        assert self.page.plan
        chosen = [each for each in self.decks if self.page.plan.covers(each) != (each == deck)]
        if not chosen:
            raise Refusal("the plan needs at least one deck")
        self.page.save(self.page.plan._replace(decks=() if chosen == self.decks else chosen))
        self.list()
