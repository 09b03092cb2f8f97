"""After a mock exam: marking the open questions, and the report."""

from functools import partial

from rich.text import Text

from quiz.document.numbers import percent, trimmed
from quiz.exercises.catalogue import KINDS
from quiz.render.charts import meter
from quiz.render.terminal import hanging, lay_out, pad, wrap
from quiz.study.mock_exam.marks import Marked, asked_in, close_paper, problem_of, weak_kinds
from quiz.study.mock_exam.paper import CHOICE, MARKS, OPEN, PROBLEM, Paper, PaperQuestion
from quiz.tui.ideas import option_lines
from quiz.tui.menu import MenuPage, Option
from quiz.tui.page import Host, Key, Page
from quiz.tui.practice import practise
from quiz.views.card import card_lines
from quiz.views.solution import solution
from quiz.views.verdict import marking_lines

OWN_MARKS = ("Wrong", "Partly right", "Right")


def after_handing_in(host: Host, paper: Paper) -> Page:
    unmarked = [q for q in paper.questions if q.form == OPEN and q.attempted and q.own_mark is None]
    return OwnMarkPage(host, paper, unmarked[0]) if unmarked else ReportPage(host, paper)


def open_lines(host: Host, question: PaperQuestion, width: int) -> list[Text]:
    card = host.collection.index.card(question.name)
    yours = hanging(Text("You wrote: ", "heading"), Text(question.answer or "nothing"), width)
    return [*(card_lines(card, width, revealed=True) if card else []), Text(), *yours]


class OwnMarkPage(Page):
    title = "Mark your own answer"

    def __init__(self, host: Host, paper: Paper, question: PaperQuestion) -> None:
        super().__init__(host)
        self.paper, self.question = paper, question

    def body(self, width: int) -> list[Text]:
        return open_lines(self.host, self.question, width)

    def keys(self) -> list[Key]:
        marks = [Key(str(n), label, partial(self.give, n)) for n, label in enumerate(OWN_MARKS)]
        return [*marks, self.back_key()]

    def give(self, marks: int) -> None:
        self.question.own_mark = marks
        self.paper.save(self.host.collection)
        self.host.replace(after_handing_in(self.host, self.paper))


def _sign(marked: Marked) -> str:
    return "✓" if marked.is_full else "✗" if marked.question.attempted else "–"


class ReportPage(MenuPage):
    def __init__(self, host: Host, paper: Paper) -> None:
        super().__init__(host)
        self.marked, self.result = close_paper(host.collection, paper)
        self.title = f"Mock exam · {self.result.score} ({percent(self.result.share)})"
        numbered = sorted(enumerate(self.marked, 1), key=lambda pair: pair[1].is_full)
        self.options = [
            Option(
                f"{_sign(each)} {number:>2}  {trimmed(each.marks)}/{MARKS[each.question.form]}",
                partial(host.open, MarkedPage(host, number, each)),
                self.gist(each),
            )
            for number, each in numbered
        ]

    def gist(self, marked: Marked) -> str:
        question = marked.question
        if question.form == PROBLEM:
            mistake = marked.marking and marked.marking.mistake
            return KINDS[question.name].title + (
                f": {mistake}" if mistake else "" if question.attempted else ": blank"
            )
        card = self.host.collection.index.card(question.name)
        text = (
            ""
            if not card
            else card.note.quiz.question
            if question.form == CHOICE and card.note.quiz
            else card.front
        )
        return " ".join(text.split())

    def heading(self, width: int) -> list[Text]:
        topics = sorted(self.result.topics.items(), key=lambda pair: pair[1][0] / pair[1][1])
        lines = [
            Text.assemble(
                pad(topic.capitalize() or "Other", 14),
                meter(won / offered),
                (f"  {trimmed(won)}/{trimmed(offered)}", "muted"),
            )
            for topic, (won, offered) in topics
        ]
        return [*lines, Text()]

    def keys(self) -> list[Key]:
        weak = weak_kinds(self.marked)
        practice = (
            [Key("p", "Practise weak spots", partial(practise, self.host, weak))] if weak else []
        )
        return [*self.menu_keys("Solution"), *practice, self.back_key()]


class MarkedPage(Page):
    def __init__(self, host: Host, number: int, marked: Marked) -> None:
        super().__init__(host)
        self.marked, self.title = marked, f"Question {number}"

    def body(self, width: int) -> list[Text]:
        question, _, marking, steps = self.marked
        if question.form == OPEN:
            return open_lines(self.host, question, width)
        if question.form == CHOICE:
            asked = asked_in(self.host.collection, question)
            why = wrap(Text(asked.question.wrong.get(question.answer, "")), width)
            return [
                *option_lines(asked, width, -1, question.answer, marked=True),
                *why,
                Text(),
                *card_lines(asked.card, width, revealed=True),
            ]
        problem = problem_of(question)
        verdicts = [each._replace(message=f"{name}: {each.message}") for name, each in steps] + (
            [marking] if marking else []
        )
        yours = [line for each in verdicts if each for line in marking_lines(each, width)]
        working = [line for stage in solution(problem, width) for line in stage]
        return [
            *lay_out(problem.prompt, width),
            Text(),
            *(yours or [Text("Left blank.", "muted")]),
            Text(),
            *working,
        ]
