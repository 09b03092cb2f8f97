"""Home: what today holds, progress by topic, and the way to everything else."""

from datetime import date
from functools import partial
from importlib import import_module
from itertools import zip_longest

from rich.text import Text

from cards.exam_plan.current import Planned, current_plan
from cards.store.statistics import by_topic
from quiz.document.numbers import counted, percent
from quiz.render.terminal import hanging, pad
from quiz.study.daily_queue import Selection
from quiz.study.timetable import Timetable
from quiz.tui.menu import MenuPage, Option
from quiz.tui.page import Host, Key
from quiz.tui.study import study
from quiz.views.days import countdown, day_text
from quiz.views.topics import topic_bar, topic_name

MENU_WIDTH = 30
MAX_TOPICS = 14
# Pages are named rather than imported, so that Home does not wait for them to load.
PLACES = (
    ("p", "Practise problems", "practice.KindsPage"),
    ("i", "Quiz on the ideas", "ideas.IdeasPage"),
    ("g", "Grow a tree by hand", "practice.AlgorithmsPage"),
    ("t", "Go through a topic", "topics.TopicsPage"),
    ("m", "Mock exam", "exam.ExamMenu"),
    ("e", "Exam plan", "plan.PlanPage"),
    ("r", "Progress", "progress.ProgressPage"),
    ("b", "Browse and edit cards", "browse.BrowsePage"),
    ("n", "Import notes or cards", "importing.ImportPage"),
    ("x", "Explore a table", "explorer.TablesPage"),
    ("c", "Calculator", "calculator.CalculatorPage"),
    ("o", "Settings", "settings.SettingsPage"),
)


class HomePage(MenuPage):
    title = "treetutor"
    about = (
        "Study serves today's cards and problems, each just before you would forget it. "
        "A few minutes every day beats an evening at the end.\n\n"
        "In the bars, ■ is learnt, □ is being learnt and · is still to come."
    )

    def __init__(self, host: Host) -> None:
        super().__init__(host)
        self.options = [
            Option("Study", lambda: host.open(study(host, Selection())), key="s"),
            *(Option(label, partial(self.go, page), key=key) for key, label, page in PLACES),
        ]
        self.count()

    def on_return(self) -> None:
        self.host.collection.refresh()
        self.count()

    def count(self) -> None:
        collection = self.host.collection
        self.today = collection.now().day
        self.work = Timetable(collection).work
        self.topics = by_topic(collection.queues())
        self.next_due = None if any(self.work) else collection.queues().next_due()
        self.plan, self.prediction = current_plan(collection), "…"
        if self.plan:
            self.host.soon(self.predict)

    def predict(self) -> None:
        if self.plan:
            self.prediction = percent(Planned(self.host.collection, self.plan).forecast().recall)

    def go(self, page: str) -> None:
        module, name = page.split(".")
        self.host.open(getattr(import_module(f"{__package__}.{module}"), name)(self.host))

    def status(self) -> Text:
        day = date.fromordinal(self.today)
        return Text(f"{day:%A} {day.day} {day:%B}", "muted")

    def heading(self, width: int) -> list[Text]:
        work = self.work
        parts = {"review": work.reviews, "new card": work.new, "problem": work.problems}
        today = Text(" · ".join(counted(count, noun) for noun, count in parts.items() if count))
        if today:
            today.append(f"   about {work.minutes} min", "muted")
        else:
            today = Text("✓ All done.", "right")
            if self.plan:
                today = Text.assemble(today, " The plan has nothing more for today.")
            elif any(topic.seen < topic.total for topic in self.topics):
                today = Text.assemble(today, " There is more to learn tomorrow.")
            elif self.next_due:
                today = Text.assemble(
                    today, f" Next review {day_text(self.next_due[0], self.today)}."
                )
        exam = Text("None ahead, so scheduling is as usual. Press e to plan for one.", "muted")
        if self.plan:
            exam = Text(
                f"{countdown(self.plan.exam, self.today).capitalize()} · predicted recall on "
                f"the day {self.prediction}, if you keep to the plan"
            )
        return [
            *hanging(Text("Today  ", "heading"), today, width),
            *hanging(Text("Exam   ", "heading"), exam, width),
            Text(),
        ]

    def body(self, width: int) -> list[Text]:
        if width < 2 * MENU_WIDTH + 10:
            return self.under(
                self.heading(width), [*self.rows(width), Text(), *self.progress(width)]
            )
        sides = zip_longest(
            self.rows(MENU_WIDTH), self.progress(width - MENU_WIDTH - 4), fillvalue=None
        )
        rows = [
            Text.assemble(left or " " * MENU_WIDTH, "    ", right or "") for left, right in sides
        ]
        return self.under(self.heading(width), rows)

    def progress(self, width: int) -> list[Text]:
        lines = [Text("Learnt", "column")]
        for topic in self.topics[:MAX_TOPICS]:
            name = Text(pad(topic_name(topic, self.topics[0].deck), 14))
            name.truncate(14, overflow="ellipsis")
            lines.append(Text.assemble(name, " ", topic_bar(topic, max(5, width - 26))))
        return lines

    def keys(self) -> list[Key]:
        return [*self.menu_keys(), Key("q", "Quit", self.host.leave)]
