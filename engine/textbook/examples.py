"""Labelled rows to learn from."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

Row = dict[str, Any]  # a value for each column


@dataclass(frozen=True)
class Examples:
    target: str  # the column that holds the class
    classes: Sequence[str]
    values: dict[str, Sequence[str]]  # of each categorical feature; other columns hold numbers
    rows: Sequence[Row]
    things: str = "rows"  # what the rows are, such as "loans"

    @property
    def features(self) -> list[str]:
        """The categorical columns."""
        return list(self.values)

    @property
    def columns(self) -> list[str]:
        """Every column but the target, from left to right."""
        names = self.rows[0] if self.rows else self.values
        return [name for name in names if name != self.target]

    @property
    def tally(self) -> dict[str, int]:
        """How many rows there are of each class."""
        labels = self.column(self.target)
        return {label: labels.count(label) for label in self.classes}

    @property
    def counts(self) -> list[int]:
        return list(self.tally.values())

    @property
    def majorities(self) -> list[str]:
        """The commonest class, or all those that tie."""
        tally = self.tally
        return [label for label in tally if tally[label] == max(tally.values())]

    @property
    def is_mixed(self) -> bool:
        return len(set(self.column(self.target))) > 1

    def column(self, name: str) -> list[Any]:
        return [row[name] for row in self.rows]

    def where(self, feature: str, *values: Any) -> "Examples":
        return replace(self, rows=[row for row in self.rows if row[feature] in values])

    def branches(self, feature: str) -> dict[str, list[int]]:
        """Class counts for each value of the feature that occurs."""
        branches = {value: [0] * len(self.classes) for value in self.values[feature]}
        for row in self.rows:
            branches[row[feature]][self.classes.index(row[self.target])] += 1
        return {value: counts for value, counts in branches.items() if any(counts)}
