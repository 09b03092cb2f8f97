"""One problem: the answer and its marking, hints, step mode, and the worked solution."""

from collections.abc import Mapping
from typing import Protocol

from rich.text import Text

from quiz.exercises.catalogue import KINDS
from quiz.marking.answer import Answer
from quiz.marking.tree import TreeAnswer
from quiz.marking.verdict import Marking, Verdict
from quiz.render.terminal import lay_out, wrap
from quiz.study.attempt import Attempt, Support
from quiz.tui.answering import AnsweringPage
from quiz.tui.formula_sheet import FormulaSheetPage
from quiz.tui.grow import GrowPage
from quiz.tui.page import Host, Key
from quiz.views.hints import help_lines
from quiz.views.solution import solution
from quiz.views.verdict import marking_lines

RECALLED = "That mistake keeps coming up, so its card is back in today's session."


class Sitting(Protocol):
    """Whatever serves the problems: the daily session, or practice."""

    def status(self) -> Text: ...
    def record(self, attempt: Attempt) -> tuple[str, bool]:
        """What to say of the grade, and whether a card was brought back."""

    def next(self) -> None: ...
    def another(self, attempt: Attempt, *, skip: bool) -> None: ...
    def keys(self, *, typing: bool) -> list[Key]: ...


class ProblemPage(AnsweringPage):
    about = (
        "The answer box is a calculator. Type a number (0.94, 0,94, 94%, 47/50) or the whole sum, "
        "such as -(9/14)log(9/14) - (5/14)log(5/14). A bare log is base 2; ln, log10, sqrt and ^ "
        "work too. In step mode, #1 is your result for step 1, and → marks a step that rightly "
        "follows from an earlier slip.\n\n"
        "A score is right within 0.005. Right first time is graded Good. A miss or a hint makes it "
        "Hard, and more of them, or opening the solution, Again."
    )

    def __init__(self, host: Host, attempt: Attempt, sitting: Sitting) -> None:
        super().__init__(host)
        self.attempt, self.problem, self.sitting = attempt, attempt.problem, sitting
        kind = KINDS[self.problem.kind]
        self.is_example = attempt.support == Support.EXAMPLE
        self.title = (
            f"{'Worked example' if self.is_example else kind.topic.capitalize()} · {kind.title}"
        )
        self.marking: Marking | None = None
        self.outcome = (
            "A new kind of problem. Read how it is done; the next is yours."
            if self.is_example
            else ""
        )
        self.recorded = self.is_example
        self.unfolded = int(self.is_example)
        self._stages: dict[int, list[list[Text]]] = {}
        self._show_end = False
        self._invite()

    @property
    def asked(self) -> Answer | None:
        step = self.attempt.step
        return None if self.attempt.over else step.answer if step else self.problem.answer

    def earlier(self) -> Mapping[str, float]:
        return self.attempt.stepping.earlier(self.attempt.step)

    def _invite(self) -> None:
        step = self.attempt.step
        self.invitation = self.asked.invitation if self.asked else None
        if self.asked and step:
            self.invitation = f"{step.name} = ?"

    def status(self) -> Text:
        return Text.assemble(self.sitting.status(), ("   " + self.problem.reference, "muted"))

    def body(self, width: int) -> list[Text]:
        lines = [*lay_out(self.problem.prompt, width), Text()]
        start = len(lines)
        for stage in self.stages(width)[: self.unfolded] if self.unfolded else []:
            start = len(lines)
            lines += stage
        if not self.unfolded:
            lines += help_lines(self.attempt, width)
            start = max(start, len(lines) - 3)
        if self._show_end:
            self.in_view, self._show_end = range(start, len(lines)), False
        return lines if lines[-1] else lines[:-1]

    def stages(self, width: int) -> list[list[Text]]:
        if width not in self._stages:
            self._stages[width] = solution(self.problem, width)
        return self._stages[width]

    def notice(self, width: int) -> list[Text]:
        lines = marking_lines(self.marking, width) if self.marking else []
        return (
            lines
            + (wrap(Text(self.outcome, "muted"), width) if self.outcome else [])
            + self.input_lines(width)
        )

    def keys(self) -> list[Key]:
        keys = self._answering_keys() if self.asked else self._solution_keys()
        if self.attempt.support != Support.BARE and (self.is_example or self.asked):
            keys.append(
                Key(
                    "ctrl+n",
                    "Skip ahead",
                    lambda: self.sitting.another(self.attempt, skip=True),
                    self.is_example,
                )
            )
        sheet = Key(
            "ctrl+f", "Formulas", lambda: self.host.open(FormulaSheetPage(self.host)), False
        )
        others = [key._replace(shown=False) for key in self.sitting.keys(typing=bool(self.asked))]
        return [*keys, sheet, *others, self.back_key()]

    def _answering_keys(self) -> list[Key]:
        keys = [
            Key("enter", "Check", self.check),
            *self.input_keys(),
            Key("ctrl+t", "Hint", self.hint),
        ]
        if isinstance(self.problem.answer, TreeAnswer):
            keys.insert(0, Key("tab", "Build", self.build))
        if self.problem.working.steps:
            keys.append(
                Key("ctrl+s", "Answer" if self.attempt.in_steps else "Steps", self.toggle_steps)
            )
        return [*keys, Key("ctrl+r", "Solution", self.unfold)]

    def _solution_keys(self) -> list[Key]:
        if not self.unfolded:
            return [Key("enter", "Next", self.move_on), Key("ctrl+r r", "Solution", self.unfold)]
        if self.unfolded >= (stages := len(self.stages(self.width))):
            return [Key("enter n", "Your turn" if self.is_example else "Next", self.move_on)]
        return [
            Key("space enter ctrl+r", "Next step", self.unfold),
            Key("a", "All steps", lambda: self.unfold(stages)),
            Key("n", "Move on", self.move_on, shown=not self.is_example),
        ]

    def check(self) -> None:
        if isinstance(self.problem.answer, TreeAnswer) and not self.typed:
            self.build()
            return
        step = self.attempt.step
        self.marking = self.attempt.submit(self.typed)
        if step and self.marking.verdict != Verdict.UNREADABLE:
            self.typed, self._show_end = "", True
            if self.marking.verdict != Verdict.CARRIED:
                self.marking = self.marking._replace(message=f"{step.name}: {self.marking.message}")
        self.select_typed = True
        self._settle()

    def hint(self) -> None:
        self.attempt.take_hint()
        self._show_end = True
        if self.attempt.over:
            self.unfold(len(self.stages(self.width)))
        self._settle()

    def toggle_steps(self) -> None:
        self.attempt.in_steps = not self.attempt.in_steps
        self.marking, self.typed, self._show_end = None, "", True
        self._invite()

    def build(self) -> None:
        def built(text: str) -> None:
            self.typed = text
            self.check()

        assert isinstance(self.problem.answer, TreeAnswer)
        self.host.open(GrowPage(self.host, self.problem, self.problem.answer, built, self.attempt))

    def unfold(self, stages: int = 1) -> None:
        self.attempt.reveal()
        self.marking, self._show_end = None, True
        self.unfolded += stages
        self._settle()

    def move_on(self) -> None:
        self._settle()
        if self.is_example:
            self.sitting.another(self.attempt, skip=False)
        else:
            self.sitting.next()

    def _settle(self) -> None:
        self._invite()
        if self.attempt.over and not self.recorded:
            self.typed = ""
            said, recalled = self.sitting.record(self.attempt)
            self.outcome, self.recorded = f"{said} {RECALLED * recalled}".strip(), True

    def on_leave(self) -> None:
        """Walking away from a wrong answer still counts, or it would cost nothing to guess."""
        if self.attempt.misses and not self.recorded:
            self.attempt.reveal()
            self._settle()
