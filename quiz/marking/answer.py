"""What a problem asks for: how to read an answer to it, and which answers are right."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Mapping, Sequence
from typing import Any, NamedTuple

from quiz.marking.sentence import Topic


class Read(NamedTuple):
    value: Any
    echo: str  # how the text was understood
    short: str  # how feedback refers to it


class Answer(ABC):
    """The right answer. Known mistakes are other values of the same type."""

    value: Any
    tied: Collection[Any] = ()  # other values that are just as right
    invitation: str  # how to type it; shown in the empty answer box
    how_to_type = ""  # for the command line, where the form is not obvious
    options: Sequence[str] = ()  # to pick from, where that is how it is answered
    several = False  # whether more than one of them may be picked
    is_quoted = True  # whether feedback repeats what was typed
    topic = Topic()

    @abstractmethod
    def read(self, typed: str, earlier: Mapping[str, float] | None = None) -> Read:
        """Raises Unreadable. `earlier` holds the steps that a sum may refer to."""

    @abstractmethod
    def write(self, value: Any) -> str:
        """A value as a learner could type it."""

    def matches(self, given: Any, value: Any) -> bool:
        return bool(given == value)

    def accepts(self, given: Any) -> bool:
        return any(self.matches(given, right) for right in (self.value, *self.tied))

    def is_written_short(self, typed: str) -> bool:
        """Whether it has fewer decimals than were asked for."""
        return False

    def is_rounded_from(self, given: Any, value: Any) -> bool:
        """Whether writing `value` with fewer digits gives what was typed."""
        return False

    def why_wrong(self, given: Any) -> str:
        """Follows the learner's answer, when it is no known mistake."""
        return "is not right."

    def distance(self, one: Any, other: Any) -> float:
        """Chooses between two mistakes that both match."""
        return 0

    def same(self, one: Any, other: Any) -> bool:
        return self.matches(one, other)

    def confusable(self, mistake: Any, other: Any, *, other_is_right: bool) -> bool:
        """Whether two different values are too close for marking to tell apart."""
        return False

    @property
    def text(self) -> str:
        return self.write(self.value)
