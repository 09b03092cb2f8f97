"""Sitting a mock exam. Nothing is marked until the paper is handed in."""

import random
import time
from collections.abc import Mapping
from functools import partial

from rich.text import Text

from quiz.document.numbers import counted
from quiz.marking.answer import Answer
from quiz.marking.tree import TreeAnswer
from quiz.render.terminal import lay_out, spread, wrap
from quiz.study.mock_exam.marks import asked_in, problem_of, stepping_of
from quiz.study.mock_exam.paper import (
    CHOICE,
    MARKS,
    MINUTES,
    OPEN,
    PROBLEM,
    Paper,
    TakenOver,
    set_paper,
    unfinished_paper,
)
from quiz.tui.answering import AnsweringPage
from quiz.tui.exam_report import after_handing_in
from quiz.tui.grow import GrowPage
from quiz.tui.ideas import option_keys, option_lines
from quiz.tui.menu import MenuPage, Option
from quiz.tui.page import Host, Key, Page
from quiz.views.card import card_lines
from quiz.views.hints import asking
from quiz.working.steps import Step

ABOUT = (
    "Problems, multiple choice, and a few open questions that you mark yourself at the end. There "
    "are no hints or verdicts until you hand it in. "
    "Give a problem's steps to earn marks for method. "
    "The paper is saved as you go, and its clock stops while you are away."
)


def sit(host: Host, minutes: int | None) -> Page:
    """An unfinished paper comes first, so that it is never lost to a new one."""
    if paper := unfinished_paper(host.collection):
        host.flash("Your unfinished paper, as you left it.")
    else:
        paper = set_paper(host.collection, MINUTES if minutes is None else minutes, random.Random())
        paper.save(host.collection)
    return after_handing_in(host, paper) if paper.handed_in else ExamPage(host, paper)


class ExamMenu(MenuPage):
    title = "Mock exam"

    def __init__(self, host: Host) -> None:
        super().__init__(host)
        self.options = [
            Option(f"{minutes} minutes", partial(self.start, minutes))
            for minutes in (15, 30, MINUTES, 60, 90)
        ]
        if paper := unfinished_paper(host.collection):
            self.options = [
                Option(
                    "Resume your paper",
                    partial(self.start, None),
                    "handed in, and waiting for your marks"
                    if paper.handed_in
                    else f"{paper.seconds_left // 60} minutes left",
                )
            ]

    def heading(self, width: int) -> list[Text]:
        return [*lay_out([ABOUT], width), Text()]

    def start(self, minutes: int | None) -> None:
        self.host.replace(sit(self.host, minutes))


class ExamPage(AnsweringPage):
    about = ABOUT
    ticks = True

    def __init__(self, host: Host, paper: Paper) -> None:
        super().__init__(host)
        self.paper, self.collection = paper, host.collection
        self._since = time.monotonic()
        self.go_to(paper.place)

    def go_to(self, place: int) -> None:
        self.paper.place = place % len(self.paper.questions)
        question = self.question = self.paper.questions[self.paper.place]
        self.title = (
            f"Question {self.paper.place + 1} of {len(self.paper.questions)} · "
            f"{counted(MARKS[question.form], 'mark')}"
        )
        self.problem = problem_of(question) if question.form == PROBLEM else None
        self.choice = asked_in(self.collection, question) if question.form == CHOICE else None
        self.card = self.collection.index.card(question.name)
        self.pointer, self.top = -1, 0
        self.ask(None)

    def ask(self, step: Step | None) -> None:
        self.step, question = step, self.question
        if step:
            question.steps += [""] * (step.number - len(question.steps))
        self.typed = (
            "" if self.choice else question.steps[step.number - 1] if step else question.answer
        )
        self.invitation = (
            f"{step.name} = ?"
            if step
            else self.asked.invitation
            if self.asked
            else "your answer, in a sentence or two"
            if question.form == OPEN
            else None
        )

    @property
    def asked(self) -> Answer | None:
        return self.step.answer if self.step else self.problem.answer if self.problem else None

    def earlier(self) -> Mapping[str, float]:
        return stepping_of(self.problem, self.question).earlier(self.step) if self.problem else {}

    def status(self) -> Text:
        minutes, seconds = divmod(self.paper.seconds_left, 60)
        marks = "".join(
            "▸" if q is self.question else "●" if q.attempted else "·" for q in self.paper.questions
        )
        return Text.assemble(
            ((marks if len(marks) <= 32 else ""), "accent"),
            (f"  {minutes}:{seconds:02}", "warn" if minutes < 2 else ""),
        )

    def body(self, width: int) -> list[Text]:
        if self.choice:
            return option_lines(self.choice, width, -1, self.question.answer)
        if not self.problem:
            question = card_lines(self.card, width, revealed=False) if self.card else []
            return [*question, Text(), *wrap(Text(self.typed), width)]
        lines = [*lay_out(self.problem.prompt, width), Text()]
        for step, typed in zip(self.problem.working.steps, self.question.steps, strict=False):
            name = Text(f"{'▸' if step is self.step else ' '} {step!s:<4}{asking(step)}")
            lines.append(spread(name, Text(f"= {typed[:20] or '?':<20}"), min(width, 76)))
            if step is self.step and self._moved:
                self.in_view, self._moved = range(len(lines) - 1, len(lines)), False
        return lines

    _moved = False

    def notice(self, width: int) -> list[Text]:
        return self.input_lines(width)

    def keys(self) -> list[Key]:
        place = self.paper.place
        keys = [Key("enter", "Next", self.next), *self.input_keys()]
        if self.choice:
            keys += [
                Key("down", "Pick", partial(self.pick, 1)),
                Key("up", "Pick the previous", partial(self.pick, -1), False),
            ]
            keys += option_keys(self.choice, self.on_click)
        if self.problem and isinstance(self.problem.answer, TreeAnswer):
            keys.append(Key("tab", "Build", self.build))
        if self.problem and self.problem.working.steps:
            keys.append(Key("ctrl+s", "Answer" if self.step else "Steps", self.toggle_steps))
        return [
            *keys,
            Key("ctrl+n", "Skip to the next question", partial(self.go_to, place + 1), False),
            Key("ctrl+p", "Previous", partial(self.go_to, place - 1)),
            Key("ctrl+g", "Hand in", self.confirm),
            Key("escape", "Put it away, to resume later", self.host.back, False),
        ]

    def next(self) -> None:
        if self.step and self.problem:
            steps = self.problem.working.steps
            if self.step is steps[-1] and self.problem.ends_in_a_step and self.typed:
                self.question.answer = self.typed
            self.ask(steps[self.step.number] if self.step is not steps[-1] else None)
            self._moved = True
        elif self.question is self.paper.questions[-1]:
            self.confirm()
        else:
            self.go_to(self.paper.place + 1)

    def toggle_steps(self) -> None:
        assert self.problem
        self.ask(None if self.step else self.problem.working.steps[0])
        self._moved = True

    def build(self) -> None:
        def built(text: str) -> None:
            self.typed = text
            self.on_typed()

        assert self.problem and isinstance(self.problem.answer, TreeAnswer)
        self.host.open(GrowPage(self.host, self.problem, self.problem.answer, built))

    def pick(self, steps: int) -> None:
        assert self.choice
        options, answer = self.choice.options, self.question.answer
        self.on_click(
            str(
                (options.index(answer) + steps if answer in options else min(steps, 0))
                % len(options)
            )
        )

    def on_click(self, target: str) -> None:
        if self.choice:
            self.question.answer = self.choice.options[int(target)]
            self.save()
        else:
            super().on_click(target)
            self.on_typed()

    def on_typed(self) -> None:
        if self.step:
            self.question.steps[self.step.number - 1] = self.typed
        else:
            self.question.answer = self.typed
        self.save()

    def save(self) -> None:
        now = time.monotonic()
        self.paper.seconds_used, self._since = self.paper.seconds_used + now - self._since, now
        try:
            if not self.paper.handed_in:
                self.paper.save(self.collection)
        except TakenOver:
            self.host.home()
            raise

    def on_leave(self) -> None:
        self.save()

    def on_tick(self) -> None:
        self.save()
        if not self.paper.seconds_left:
            self.hand_in()
            self.host.flash("Time is up, and the paper has been handed in.", "warn")

    def confirm(self) -> None:
        def hand_in() -> None:
            self.host.back()
            self.hand_in()

        blank = sum(not question.attempted for question in self.paper.questions)
        options = [
            Option("Keep working", self.host.back),
            Option(
                "Hand it in",
                hand_in,
                (f"{counted(blank, 'question')} left blank" if blank else ""),
                "y",
            ),
        ]
        self.host.open(MenuPage(self.host, "Hand in the paper?", options))

    def hand_in(self) -> None:
        self.paper.handed_in = True
        self.paper.save(self.collection)
        self.host.replace(after_handing_in(self.host, self.paper))
