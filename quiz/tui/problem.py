"""One problem: the answer box, its marking, and the worked solution."""

from typing import Protocol

from rich.text import Text

from quiz.attempt import Attempt
from quiz.drawing.layout import hanging, lay_out
from quiz.drawing.solution import solution
from quiz.exercises.catalogue import KINDS
from quiz.marking.verdict import Marking, Unreadable, Verdict
from quiz.tui.page import Host, Key, Page

SIGNS = {
    Verdict.CORRECT: ("✓ ", "right"),
    Verdict.CLOSE: ("≈ ", "warn"),
    Verdict.WRONG: ("✗ ", "wrong"),
    Verdict.UNREADABLE: ("? ", "warn"),
}


class Sitting(Protocol):
    """Whatever serves the problems: the daily session, or practice."""

    def status(self) -> Text: ...
    def record(self, attempt: Attempt) -> str: ...
    def next(self) -> None: ...
    def keys(self, *, typing: bool) -> list[Key]: ...


def marking_lines(marking: Marking, width: int) -> list[Text]:
    return hanging(Text(*SIGNS[marking.verdict]), Text(marking.message), width)


class ProblemPage(Page):
    about = (
        "The answer box is a calculator. Type a number (0.94, 0,94, 94%, 47/50) or the whole sum, "
        "such as -(9/14)log(9/14) - (5/14)log(5/14). A bare log is base 2; ln, log10, sqrt and ^ "
        "work too. The line under the box shows how it reads your text.\n\n"
        "A score is right within 0.005. Right first time is graded Good, after one miss Hard, "
        "and after more, or once you open the solution, Again."
    )

    def __init__(self, host: Host, attempt: Attempt, sitting: Sitting) -> None:
        super().__init__(host)
        self.attempt = attempt
        self.problem = attempt.problem
        self.sitting = sitting
        kind = KINDS[self.problem.kind]
        self.title = f"{kind.topic.capitalize()} · {kind.title}"
        self.invitation = self.problem.answer.invitation
        self.marking: Marking | None = None
        self.outcome = ""
        self.unfolded = 0
        self._stages: dict[int, list[list[Text]]] = {}
        self._newly_unfolded = False

    def status(self) -> Text:
        return Text.assemble(self.sitting.status(), ("   " + self.problem.reference, "muted"))

    def body(self, width: int) -> list[Text]:
        lines = lay_out(self.problem.prompt, width)
        if self.unfolded:
            lines.append(Text())
            for stage in self.stages(width)[: self.unfolded]:
                start = len(lines)
                lines += stage
            if self._newly_unfolded:
                self.in_view, self._newly_unfolded = range(start, len(lines)), False
        return lines

    def stages(self, width: int) -> list[list[Text]]:
        if width not in self._stages:
            self._stages[width] = solution(self.problem, width)
        return self._stages[width]

    def notice(self, width: int) -> list[Text]:
        lines = marking_lines(self.marking, width) if self.marking else []
        return lines + (hanging(Text(), Text(self.outcome, "muted"), width) if self.outcome else [])

    def echo(self) -> Text:
        if not self.typed.strip():
            return Text()
        try:
            return Text(f"reads as {self.problem.answer.read(self.typed).echo}", "muted")
        except Unreadable as reason:
            return Text(f"… {reason}", "muted")

    def keys(self) -> list[Key]:
        if not self.attempt.over:
            keys = [Key("enter", "Check", self.check), Key("ctrl+r", "Solution", self.unfold)]
        elif not self.unfolded:
            keys = [
                Key("enter", "Next", self.sitting.next),
                Key("ctrl+r r", "Solution", self.unfold),
            ]
        elif self.unfolded < len(self.stages(self.width)):
            keys = [
                Key("space enter ctrl+r", "Next step", self.unfold),
                Key("a", "All steps", lambda: self.unfold(len(self.stages(self.width)))),
                Key("n", "Move on", self.sitting.next),
            ]
        else:
            keys = [Key("enter n", "Next", self.sitting.next)]
        return [*keys, *self.sitting.keys(typing=not self.attempt.over), self.back_key()]

    def check(self) -> None:
        self.marking = self.attempt.submit(self.typed)
        self.select_typed = True
        if self.attempt.over:
            self.finish()

    def unfold(self, stages: int = 1) -> None:
        if not self.attempt.over:
            self.attempt.reveal()
            self.finish()
        self.marking = None
        self.unfolded += stages
        self._newly_unfolded = True

    def finish(self) -> None:
        self.invitation, self.typed = None, ""
        self.outcome = self.sitting.record(self.attempt)
