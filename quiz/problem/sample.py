"""A small table of labelled rows, to be worked by hand."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from quiz.document.blocks import Grid
from quiz.document.numbers import listed, readable


@dataclass(frozen=True)
class Sample:
    things: str  # what the rows are: "loans"
    target: str
    classes: Sequence[str]
    values: dict[str, Sequence[str]]  # each feature's values, in their natural order
    rows: Sequence[dict[str, Any]]

    @property
    def features(self) -> list[str]:
        return list(self.values)

    @property
    def columns(self) -> list[str]:
        """The features, and any numeric columns too."""
        return [
            name for name in (self.rows[0] if self.rows else self.values) if name != self.target
        ]

    @property
    def is_mixed(self) -> bool:
        return len(set(self.column(self.target))) > 1

    @property
    def counts(self) -> list[int]:
        labels = self.column(self.target)
        return [labels.count(label) for label in self.classes]

    def column(self, name: str) -> list[Any]:
        return [row[name] for row in self.rows]

    def where(self, feature: str, *values: Any) -> "Sample":
        return replace(self, rows=[row for row in self.rows if row[feature] in values])

    def branches(self, feature: str) -> dict[str, list[int]]:
        """Class counts for each value of the feature that occurs."""
        branches = {value: [0] * len(self.classes) for value in self.values[feature]}
        for row in self.rows:
            branches[row[feature]][self.classes.index(row[self.target])] += 1
        return {value: counts for value, counts in branches.items() if any(counts)}

    def tally(self) -> str:
        """As in: 9 repaid and 5 defaulted."""
        quote = "'" * any(not label.isalpha() for label in self.classes)
        pairs = zip(self.counts, self.classes, strict=True)
        return listed(f"{count} {quote}{label}{quote}" for count, label in pairs)

    def summary(self) -> str:
        return f"{len(self.rows)} {self.things}, by {self.target}: {self.tally()}."

    def grid(self) -> Grid:
        columns = list(self.rows[0])
        return Grid(
            columns, [[cell_text(row[name]) for name in columns] for row in self.rows], folds=True
        )

    def counts_grid(self, feature: str) -> Grid:
        rows = [[value, *counts] for value, counts in self.branches(feature).items()]
        return Grid([feature, *self.classes], rows)

    @property
    def majorities(self) -> list[str]:
        """The commonest class, or all those that tie."""
        counts = self.counts
        return [c for c, n in zip(self.classes, counts, strict=True) if n == max(counts)]

    def given_rows(self) -> dict[str, Any]:
        return {"target": self.target, "rows": list(self.rows)}


def cell_text(value: str | float | None) -> str:
    return "?" if value is None else value if isinstance(value, str) else readable(value)
