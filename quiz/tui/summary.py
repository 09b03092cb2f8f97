"""The end of a session: how it went, what comes next, and ways to go on."""

from typing import TYPE_CHECKING

from rich.text import Text

from cards.exam_plan.current import current_plan
from cards.memory import Rating
from quiz.document.numbers import counted
from quiz.render.terminal import bar, pad, wrap
from quiz.tui.menu import MenuPage, Option
from quiz.tui.page import Host, Key
from quiz.tui.topics import TopicsPage
from quiz.views.days import countdown, day_text

if TYPE_CHECKING:
    from quiz.tui.study import Study

MORE_NEW = 10


class SummaryPage(MenuPage):
    title = "Finished for today"

    def __init__(self, host: Host, study: "Study") -> None:
        super().__init__(host)
        self.study = study
        self.chosen = study.session.selection
        queues = host.collection.queues(self.chosen.scope)
        self.today, self.next_due = queues.day, queues.next_due()
        self.unseen = len(queues.new(MORE_NEW))
        if self.chosen.title:
            self.title = f"Finished · {self.chosen.title}"
        options = [Option("Practise problems", self.practise, key="p")]
        if self.unseen and not self.chosen.source:
            options.append(
                Option(f"Take {counted(self.unseen, 'more new card')}", self.more, key="n")
            )
        if self.chosen.title:
            options.append(Option("Go through these cards again", self.again, key="a"))
        self.options = [
            Option("Home", host.home, key="h"),
            *options,
            Option("Sit a mock exam", self.sit_exam, key="m"),
            Option("Go through a topic again", lambda: host.replace(TopicsPage(host)), key="t"),
        ]

    def heading(self, width: int) -> list[Text]:
        lines = [Text("✓ Nothing more is due here today.", "right"), Text()]
        for noun, problems in (("card", False), ("problem", True)):
            if grades := self.study.session.grades(problems=problems):
                passed = grades.total() - grades[Rating.Again]
                name = pad(counted(grades.total(), f"{noun} answer"), 20)
                lines.append(
                    Text.assemble(name, bar(passed / grades.total(), 20), f"  {passed} right")
                )
        return [
            *lines,
            *([Text()] if len(lines) > 2 else []),
            *wrap(Text(self.coming()), width),
            Text(),
        ]

    def coming(self) -> str:
        hour = f"{self.host.collection.settings.day_ends_at:02}:00"
        if plan := current_plan(self.host.collection):
            return f"The exam is {countdown(plan.exam, self.today)}." + (
                f" The plan goes on tomorrow from {hour}." if plan.exam > self.today else ""
            )
        if self.unseen and self.host.collection.settings.new_cards_per_day:
            day, count = self.next_due or (0, 0)
            also = f" and {counted(count, 'review')}" if day == self.today + 1 else ""
            return f"Next due: new cards{also} tomorrow from {hour}."
        if self.next_due:
            day, count = self.next_due
            return f"Next due: {counted(count, 'review')} {day_text(day, self.today)} from {hour}."
        return "Nothing is scheduled."

    def keys(self) -> list[Key]:
        return [*self.menu_keys(), self.study.undo_key(typing=False), self.back_key()]

    def practise(self) -> None:
        from quiz.tui.practice import KindsPage

        self.host.replace(KindsPage(self.host))

    def sit_exam(self) -> None:
        from quiz.tui.exam import ExamMenu

        self.host.replace(ExamMenu(self.host))

    def more(self) -> None:
        self.study.session.select(self.chosen._replace(more_new=MORE_NEW, again=False))
        self.study.show()

    def again(self) -> None:
        self.study.session.select(self.chosen._replace(again=True))
        self.study.show()
