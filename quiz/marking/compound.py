"""Answers made of numbers that are more than one value: a threshold, a point or a matrix."""

import re
from bisect import bisect_right
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass

from quiz.marking.answers import Answer, Number, Read
from quiz.marking.calculator import MAX_LENGTH, calculate
from quiz.marking.verdict import Unreadable
from quiz.numbers import listed, readable


@dataclass(frozen=True)
class Threshold(Answer):
    """For the test x ≤ t. Any t that divides `column` as a right one does is right."""

    column: Sequence[float]
    value: float
    tied: Collection[float] = ()
    invitation = "a threshold"

    def read(self, typed: str, earlier: Mapping[str, float] | None = None) -> Read:
        before, *after = re.split(r"<=|>=|[≤≥<>]", typed, maxsplit=1)
        value = calculate(after[0] if after else before, earlier).value
        if after and re.search(r"<(?!=)|>=|≥", typed) and value in self.column:
            # x < 60 and x ≥ 60 leave 60 itself on the right.
            value = max((x for x in self.column if x < value), default=value - 1)
        return Read(value, f"≤ {readable(value)}", readable(value))

    def write(self, value: float) -> str:
        return readable(value).replace("−", "-")

    def matches(self, given: float, value: float) -> bool:
        ordered = sorted(self.column)
        return bisect_right(ordered, given) == bisect_right(ordered, value)

    def accepts(self, given: float) -> bool:
        return any(self.matches(given, right) for right in (self.value, *self.tied))


@dataclass(frozen=True)
class Numbers(Answer):
    """One number for each name, in order or as name=value. With `columns`, they form a matrix."""

    names: Sequence[str]
    value: tuple[float, ...]
    places: int = 3
    columns: int = 0
    how_to_type = "Write the numbers in order, with commas between."

    @property
    def invitation(self) -> str:  # type: ignore[override]
        return f"{', '.join(self.names)}, in that order" if len(self.names) <= 4 else "row by row"

    def cells(self, typed: str) -> list[str]:
        """The text of each number typed so far."""
        text = typed.strip()
        if text.startswith("(") and text.endswith(")") and text.count("(") == 1:
            text = text[1:-1]
        if self.columns:
            text = re.sub(r"[\[\]()/|]", " ", text)
        for separator in (r" *; *", r",\s+", r",", r"\s+", r"[\s,;]+"):
            cells = [cell for cell in re.split(separator, text.strip(" ,;")) if cell.strip()]
            if len(cells) == len(self.names):
                break
        return cells

    def read(self, typed: str, earlier: Mapping[str, float] | None = None) -> Read:
        if len(typed) > MAX_LENGTH:
            raise Unreadable(f"that is longer than {MAX_LENGTH:,} characters")
        names = "|".join(map(re.escape, sorted(self.names, key=len, reverse=True)))
        _, *named = re.split(rf"(?<!\w)({names}) *[=:]? *", typed, flags=re.IGNORECASE)
        cells = self.cells(typed)
        if named:
            texts = {
                name.casefold(): text.strip(" ,;")
                for name, text in zip(named[::2], named[1::2], strict=True)
            }
            cells = [texts[name.casefold()] for name in self.names if name.casefold() in texts]
            cells = [cell[:-1] if cell.count(")") > cell.count("(") else cell for cell in cells]
        if len(cells) != len(self.names):
            raise Unreadable(
                f"give {len(self.names)} numbers"
                + (f": {listed(self.names)}" if len(self.names) <= 4 else "")
            )
        parts = [self._part(0).read(cell, earlier) for cell in cells]
        echo = ", ".join(
            f"{name} = {part.short}" for name, part in zip(self.names, parts, strict=True)
        )
        return Read(
            tuple(part.value for part in parts),
            echo,
            f"({', '.join(part.short for part in parts)})",
        )

    def write(self, value: tuple[float, ...]) -> str:
        return ", ".join(self._part(number).text for number in value)

    def matches(self, given: tuple[float, ...], value: tuple[float, ...]) -> bool:
        return all(self._part(b).accepts(a) for a, b in zip(given, value, strict=True))

    def near_miss(self, given: tuple[float, ...]) -> str | None:
        advice = [self._part(b).near_miss(a) for a, b in zip(given, self.value, strict=True)]
        return advice[0] if all(advice) else None

    def why_wrong(self, given: tuple[float, ...]) -> str:
        cells = zip(self.names, given, self.value, strict=True)
        return (
            f"is wrong in {listed(name for name, a, b in cells if not self._part(b).accepts(a))}."
        )

    def same(self, one: tuple[float, ...], other: tuple[float, ...]) -> bool:
        return all(self._part(0).same(a, b) for a, b in zip(one, other, strict=True))

    def confusable(
        self, mistake: tuple[float, ...], other: tuple[float, ...], *, other_is_right: bool
    ) -> bool:
        pairs = zip(mistake, other, strict=True)
        return all(self._part(0).confusable(a, b, other_is_right=other_is_right) for a, b in pairs)

    def _part(self, value: float) -> Number:
        return Number(value, self.places)
