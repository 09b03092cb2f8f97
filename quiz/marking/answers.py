"""What a problem asks for: how to read an answer to it, and which answers are right."""

import re
from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from quiz.marking.calculator import MAX_LENGTH, calculate
from quiz.marking.verdict import Unreadable
from quiz.numbers import fixed, trimmed

FLOAT_SLACK = 1e-9  # keeps the very edge of a tolerance inside it

WORDED = re.compile(
    r"((?:[a-z]{2,}:? +)*)(.*[\d)%²³])((?: ?[a-z]{3,}(?:[ /][a-z]+)*)?)\.?", re.IGNORECASE
)
MEANINGFUL = re.compile(
    r"\b(log|l[ndgb]|exp|sqrt|root|not|minus|negative|than|half|twice|per ?cent|squared|cubed|nats?"
    r"|(four|fif|six|seven|eigh|nin|ten)ths?|thirds?|quarters?|hundred|thousand|million)\b",
    re.IGNORECASE,
)
SO_MANY_OF = re.compile(r" *(\d+) +(?:out )?of +(?:the +)?(\d+) *")
THOUSANDS = re.compile(r"(?<![\d.,])[1-9]\d{0,2}([, ]\d{3})+(?![\d.,])")
# Under a fraction's line, 1,200 is as likely to be a count of rows as a score.
DOUBTFUL_COMMA = re.compile(r"/ *([1-9]\d{0,2},\d{3})(?![\d.,])")
DECIMAL_COMMA = re.compile(r"(?<!\d)0,\d|,\d{1,2}(?!\d)")
WORDS = "zero one two three four five six seven eight nine ten"
SMALL_NUMBERS = {word: number for number, word in enumerate(WORDS.split())} | {"none": 0}


class Read(NamedTuple):
    value: Any
    echo: str  # how the text was understood
    short: str  # how feedback refers to it


class Answer(ABC):
    """The right answer. Known mistakes are other values of the same type."""

    value: Any
    invitation: str  # how to type it; shown in the empty answer box
    how_to_type = ""  # for the command line, where the form is not obvious
    options: Sequence[str] = ()  # to pick from, where that is how it is answered
    several = False  # whether more than one of them may be picked

    @abstractmethod
    def read(self, typed: str, earlier: Mapping[str, float] | None = None) -> Read:
        """Raises Unreadable. `earlier` holds the steps that a sum may refer to."""

    @abstractmethod
    def write(self, value: Any) -> str:
        """A value as a learner could type it."""

    def matches(self, given: Any, value: Any) -> bool:
        return bool(given == value)

    def accepts(self, given: Any) -> bool:
        return self.matches(given, self.value)

    def near_miss(self, given: Any) -> str | None:
        """Advice, if the answer is wrong by so little that it deserves a free retry."""
        return None

    def why_wrong(self, given: Any) -> str:
        """Follows the learner's answer, when it is no known mistake."""
        return "is not right."

    def same(self, one: Any, other: Any) -> bool:
        return self.matches(one, other)

    def confusable(self, mistake: Any, other: Any, *, other_is_right: bool) -> bool:
        """Whether two different values are too close for marking to tell apart."""
        return False

    @property
    def text(self) -> str:
        return self.write(self.value)


@dataclass(frozen=True)
class Number(Answer):
    """Right within 5 in the last place asked for, or exactly when it is a count."""

    value: float
    places: int = 3
    invitation = "a number, or the whole sum"

    @property
    def tolerance(self) -> float:
        return 5 * 10.0**-self.places if self.places else 0

    def read(self, typed: str, earlier: Mapping[str, float] | None = None) -> Read:
        typed = _without_words(typed).lower()
        if share := SO_MANY_OF.fullmatch(typed):
            typed = f"{share[1]}/{share[2]}" if self.places else share[1]
        typed = re.sub(r" of (?=[\d(.])", " × ", typed.replace(" out of ", " / "))
        if not self.places:
            # In a count, 1,000 is a thousand. Elsewhere a comma is a decimal point.
            typed = THOUSANDS.sub(_digits, str(SMALL_NUMBERS.get(typed.strip(" ."), typed)))
        elif (doubt := DOUBTFUL_COMMA.search(typed)) and not DECIMAL_COMMA.search(typed):
            raise Unreadable(
                f"{doubt[1]} could be thousands or a decimal; write it without a comma"
            )
        reading = calculate(typed, earlier)
        short = (
            trimmed(reading.value, self.places + 3)
            if abs(reading.value) < 1e15
            else f"{reading.value:.6g}"
        )
        echo = short if re.fullmatch(r"−?[\d.]+", reading.text) else f"{reading.text} = {short}"
        return Read(reading.value, echo, short)

    def write(self, value: float) -> str:
        return fixed(value, self.places).replace("−", "-")

    def matches(self, given: float, value: float) -> bool:
        return abs(given - value) <= self.tolerance + FLOAT_SLACK

    def near_miss(self, given: float) -> str | None:
        if self.places and abs(given - self.value) <= 4 * self.tolerance + FLOAT_SLACK:
            return "Keep more digits at each step, and try again."
        return None

    def same(self, one: float, other: float) -> bool:
        return abs(one - other) <= FLOAT_SLACK

    def confusable(self, mistake: float, other: float, *, other_is_right: bool) -> bool:
        room = self.tolerance * (6 if other_is_right else 2.4)
        return abs(mistake - other) < room + FLOAT_SLACK


def _without_words(typed: str) -> str:
    """As in "AUC is about 0.8" and "41 true negatives", unless the words change the value."""
    worded = WORDED.fullmatch(typed.strip()) if len(typed) <= MAX_LENGTH else None
    if not worded or MEANINGFUL.search(f"{worded[1]} {worded[3]}"):
        return typed
    return worded[2]


def _digits(match: re.Match[str]) -> str:
    return re.sub(r"\D", "", match[0])
