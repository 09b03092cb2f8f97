"""A problem: one value that feeds marking, the worked solution and the JSON."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from quiz.drawing.blocks import Block
from quiz.exercises.mistakes import Mistake
from quiz.exercises.working import Working
from quiz.marking.answers import Answer


@dataclass
class Problem:
    prompt: Sequence[Block]
    given: Mapping[str, Any]
    working: Working
    answer: Answer
    meaning: str  # a sentence on what the result tells us
    mistakes: Sequence[Mistake] = field(default_factory=list)
    kind: str = ""
    level: int = 1
    seed: int = 0

    @property
    def reference(self) -> str:
        """Enough to make the same problem again."""
        return f"{self.kind} L{self.level} #{self.seed}"


def numeric(
    prompt: Sequence[Block], given: Mapping[str, Any], working: Working, meaning: str
) -> Problem:
    """A problem whose answer is the last step of its working."""
    last = working.steps[-1]
    return Problem(prompt, given, working, last.answer, meaning, last.mistakes)
