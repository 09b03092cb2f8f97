"""A known mistake, and the value that it leads to. The explanations are in mistakes.toml."""

import tomllib
from pathlib import Path
from typing import Any, NamedTuple


class Known(NamedTuple):
    card: str
    explanation: str


KNOWN = {
    name: Known(card, explanation)
    for card, mistakes in tomllib.loads(
        Path(__file__).with_suffix(".toml").read_text("utf-8")
    ).items()
    for name, explanation in mistakes.items()
}


class Mistake(NamedTuple):
    name: str
    value: Any

    @property
    def explanation(self) -> str:
        return KNOWN[self.name].explanation
