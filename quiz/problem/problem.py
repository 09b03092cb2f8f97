"""A problem: one value that feeds marking, the worked solution and the JSON."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from quiz.document.blocks import Block, Legend
from quiz.marking.answer import Answer
from quiz.marking.mistakes import Mistake
from quiz.working.steps import Working


@dataclass
class Problem:
    prompt: Sequence[Block]
    given: Mapping[str, Any]  # the raw numbers, enough to work out the answer
    working: Working
    answer: Answer
    idea: str  # the first hint: what to think about, with no numbers
    meaning: str  # a sentence on what the result tells us
    mistakes: Sequence[Mistake] = ()
    # For an answer that is not the last step: the one that a learner's own step values lead to.
    follows: Callable[[Mapping[str, float]], Any] | None = None
    has_near_mistake: bool = False  # too near the answer, so the tutor would pick another seed
    table_notes: Sequence[str] = ()  # what was assumed in reading the learner's table
    legend: Legend = field(default_factory=Legend)
    kind: str = ""
    level: int = 1
    seed: int = 0

    @property
    def reference(self) -> str:
        """Enough to make the same problem again."""
        return f"{self.kind} L{self.level} #{self.seed}"

    @property
    def ends_in_a_step(self) -> bool:
        steps = self.working.steps
        return bool(steps) and steps[-1].answer == self.answer


def numeric(
    prompt: Sequence[Block], given: Mapping[str, Any], working: Working, idea: str, meaning: str
) -> Problem:
    """A problem whose answer is the last step of its working."""
    last = working.steps[-1]
    return Problem(prompt, given, working, last.answer, idea, meaning, last.mistakes)
