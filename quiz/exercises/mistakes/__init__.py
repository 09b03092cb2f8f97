"""The mistakes that learners make. Each topic's file lists them under the card that explains them.

An explanation follows the learner's own answer ("0.293 averages…") and never gives the right one.
"""

import tomllib
from pathlib import Path
from typing import Any, NamedTuple


class Known(NamedTuple):
    card: str
    explanation: str


KNOWN = {
    name: Known(card, explanation)
    for path in sorted(Path(__file__).parent.glob("*.toml"))
    for card, mistakes in tomllib.loads(path.read_text("utf-8")).items()
    for name, explanation in mistakes.items()
}


class Mistake(NamedTuple):
    name: str
    value: Any  # the answer that it leads to

    @property
    def explanation(self) -> str:
        return KNOWN[self.name].explanation
