"""One learner's go at one problem, and the grade that it earns."""

from typing import TYPE_CHECKING, Any

from cards.scheduling import Rating
from quiz.marking.verdict import Marking, Verdict

if TYPE_CHECKING:
    from quiz.exercises.problem import Problem


class Attempt:
    def __init__(self, problem: "Problem") -> None:
        self.problem = problem
        self.misses: list[Marking] = []
        self.was_close = False
        self.solved = False
        self.revealed = False
        self._last: Marking | None = None

    @property
    def over(self) -> bool:
        return self.solved or self.revealed

    def submit(self, typed: str) -> Marking:
        from quiz.marking.marker import mark

        marking = mark(typed, self.problem.answer, self.problem.mistakes)
        repeated, self._last = marking == self._last, marking
        if repeated:
            return marking  # Enter was pressed twice.
        if marking.verdict == Verdict.CORRECT:
            self.solved = True
        elif marking.verdict == Verdict.CLOSE and not self.was_close:
            self.was_close = True
        elif marking.verdict != Verdict.UNREADABLE:
            self.misses.append(marking)
        return marking

    def reveal(self) -> None:
        self.revealed = not self.solved

    @property
    def rating(self) -> Rating:
        """Good for a first-time answer, Hard after one miss, and Again after more or a reveal."""
        if not self.solved or len(self.misses) > 1:
            return Rating.Again
        return Rating.Hard if self.misses else Rating.Good

    @property
    def detail(self) -> dict[str, Any]:
        """What the log keeps beside the grade."""
        mistakes = list(dict.fromkeys(miss.mistake for miss in self.misses if miss.mistake))
        return {"level": self.problem.level, "seed": self.problem.seed, "mistakes": mistakes}
