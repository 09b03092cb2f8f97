"""The exam plan: its date, its decks and the work until then."""

from collections.abc import Callable
from datetime import date

from textual.app import ComposeResult
from textual.binding import Binding
from textual.widgets import SelectionList

from cards.exam_plan.current import current_plan, plan_for, set_plan
from cards.exam_plan.dates import read_date
from cards.exam_plan.strategy import Plan
from quiz.document.blocks import styled
from quiz.errors import Refusal
from quiz.study.timetable import Timetable
from quiz.tui.messages import refusals_shown
from quiz.tui.screen import TutorScreen
from quiz.tui.widgets.dialogs import Ask, Dialog
from quiz.tui.widgets.document import Document, Pane, content
from quiz.tui.widgets.line import Line
from quiz.views.exam_plan import plan_blocks

DATES = "15 March, Friday, in 2 weeks…"


class PlanScreen(TutorScreen):
    BINDINGS = [
        Binding("enter", "set_date", "Plan it", priority=True),
        Binding("d", "change_date", "Date"),
        Binding("k", "decks", "Decks"),
        Binding("m", "minutes", "Minutes"),
        Binding("x", "clear", "Clear the plan"),
    ]
    HEADING = "Exam plan"
    HELP = (
        "A plan brings in every card and kind of problem in good time, spreads the work, and "
        "places reviews so that your recall peaks on the day. Missed days are made up by "
        "themselves. After the exam, ordinary scheduling resumes with nothing lost."
    )
    AUTO_FOCUS = ""

    def body(self) -> ComposeResult:
        self.today, self.plan = self.collection.now().day, current_plan(self.collection)
        self.document, self.date = Document(), Line(hint=DATES)
        self.pane = Pane("Until the exam", self.document, self.date, id="sheet", can_focus=True)
        yield self.pane

    def on_mount(self) -> None:
        self._show()

    def _show(self) -> None:
        self.date.display = not self.plan
        self.set_focus(self.pane if self.plan else self.date)
        if self.plan:
            self.document.show([styled(("Working out the days ahead…", "muted"))])
            self.soon(self._predict)
        else:
            self.document.show([self.HELP, styled(("When is the exam?", "strong"))])
        self.refresh_bindings()

    def _predict(self) -> None:
        if self.plan and (forecast := Timetable(self.collection).forecast()):
            self.document.show(plan_blocks(self.plan, forecast, self.today))

    def _save(self, plan: Plan | None) -> None:
        set_plan(self.collection, plan)
        self.plan = plan
        self._show()

    def _set_date(self, typed: str) -> None:
        self._save(plan_for(self.collection, read_date(typed, date.fromordinal(self.today))))

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action == "minutes":
            return bool(self.plan and self.plan.is_last_minute(self.today))
        if action in ("change_date", "decks", "clear"):
            return bool(self.plan)
        return action != "set_date" or not self.plan

    def action_set_date(self) -> None:
        self._set_date(self.date.value)
        self.date.clear()

    def action_change_date(self) -> None:
        self.app.push_screen(Ask("Date", f"When is the exam? For example: {DATES}", self._set_date))

    def action_clear(self) -> None:
        self._save(None)

    def action_minutes(self) -> None:
        def set_minutes(typed: str) -> None:
            if typed and not (typed.isdecimal() and len(typed) < 5):
                raise Refusal("give whole minutes, or nothing for no limit")
            self._save(self.plan and self.plan._replace(minutes=int(typed or 0) or None))

        self.app.push_screen(Ask("Minutes", "How many minutes do you have today?", set_minutes))

    def action_decks(self) -> None:
        def cover(chosen: list[str]) -> None:
            assert self.plan
            if not chosen:
                raise Refusal("the plan needs at least one deck")
            self._save(self.plan._replace(decks=() if len(chosen) == len(decks) else chosen))

        assert self.plan
        decks = {deck: self.plan.covers(deck) for deck in self.collection.index.decks()}
        self.app.push_screen(DecksDialog(decks, cover))


class DecksDialog(Dialog):
    KEYS = "space ticks · esc closes"

    def __init__(self, decks: dict[str, bool], then: Callable[[list[str]], None]) -> None:
        self.decks = SelectionList(*((content(deck), deck, on) for deck, on in decks.items()))
        super().__init__("Which decks does the exam cover?", self.decks)
        self.then = then

    def on_selection_list_selection_toggled(self) -> None:
        with refusals_shown(self):
            self.then(sorted(self.decks.selected))
