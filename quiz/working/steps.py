"""The steps of a calculation, as a teacher would write them on the board.

A step's sum is written in the calculator's own language, with #1 for the first step's result.
So one text is printed, checked against the engine's value, and redone with rounded numbers.
"""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from itertools import product
from typing import NamedTuple, SupportsFloat

from quiz.document.blocks import Block
from quiz.document.numbers import fixed
from quiz.marking.calculator import calculate
from quiz.marking.mistakes import Mistake
from quiz.marking.number import Number, cut_off
from quiz.marking.sentence import Topic
from quiz.marking.verdict import Unreadable

REFERENCE = re.compile(r"#\d+")


@dataclass
class Step:
    number: int
    label: str  # the stage of the method, shared by its steps: "Branches"
    name: str  # what is worked out: "H(rent)"
    sum: str
    value: float
    formula: str = ""
    remark: str = ""
    places: int = 3
    mistakes: Sequence[Mistake] = ()
    topic: Topic = field(default_factory=Topic)

    def __str__(self) -> str:
        return f"#{self.number}"

    @property
    def answer(self) -> Number:
        return Number(self.value, self.places, self.topic)

    @property
    def is_read_off(self) -> bool:
        """Whether it is counted or seen, with no sum to show."""
        return self.sum.replace(".", "").isdigit()

    def with_numbers(self, results: Mapping[str, float], steps: Sequence["Step"]) -> str:
        """The sum with earlier results put in."""

        def result(reference: re.Match[str]) -> str:
            text = fixed(results[reference[0]], steps[int(reference[0][1:]) - 1].places)
            return f"({text})" if text.startswith("−") else text

        return REFERENCE.sub(result, self.sum)


class Remark(NamedTuple):
    """A part of the solution with no number to mark: a sentence, a table or a drawing."""

    label: str
    block: Block


class Working:
    def __init__(self) -> None:
        self.steps: list[Step] = []
        self.entries: list[Step | Remark] = []

    def say(self, label: str, block: Block) -> None:
        self.entries.append(Remark(label, block))

    def add(
        self,
        label: str,
        name: str,
        sum: object,
        value: SupportsFloat | None,
        *,
        formula: str = "",
        remark: str = "",
        places: int = 3,
        mistakes: Sequence[Mistake] = (),
    ) -> Step:
        assert value is not None, f"{name} is undefined"
        number = len(self.steps) + 1
        step = Step(number, label, name, str(sum), float(value), formula, remark, places, mistakes)
        self.steps.append(step)
        self.entries.append(step)
        return step

    def count(
        self,
        label: str,
        name: str,
        value: int,
        remark: str = "",
        *,
        sum: str = "",
        formula: str = "",
        mistakes: Sequence[Mistake] = (),
    ) -> Step:
        """A whole number, found by counting or by the sum given."""
        return self.add(
            label,
            name,
            sum or value,
            value,
            formula=formula,
            remark=remark,
            places=0,
            mistakes=mistakes,
        )

    def by_hand(self) -> dict[str, float]:
        """Each result as printed: worked from the rounded ones before it, so that they add up."""
        results: dict[str, float] = {}
        for step in self.steps:
            value = calculate(step.sum, results).value if "#" in step.sum else step.value
            results[str(step)] = float(step.answer.write(value))
        return results

    def roughly(self, last: Step) -> Iterator[float]:
        """What the right method gives for a step, when too few digits are kept on the way."""
        for digits, shorten, within_sums in product((2, 3, 1), (_rounded, cut_off), (False, True)):
            if last.places and last.places - 2 <= digits <= last.places:
                with suppress(Unreadable):  # A rounded value may be 0, and then be divided by.
                    yield self._redone(last, partial(shorten, places=digits), within_sums)

    def _redone(self, last: Step, shorten: Callable[[float], float], within_sums: bool) -> float:
        results: dict[str, float] = {}
        for step in self.steps[: last.number]:
            value = calculate(step.sum, results, shorten if within_sums else float).value
            results[str(step)] = shorten(value)
        return value


def added(terms: Sequence[object]) -> str:
    return " + ".join(map(str, terms))


def _rounded(value: float, places: int) -> float:
    return float(fixed(value, places).replace("−", "-"))
