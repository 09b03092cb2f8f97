"""Every kind of problem. This is the one place where a kind is registered.

The functions are named rather than imported, so that the first card need not wait for numpy.
"""

import random
from typing import NamedTuple

from cards.model import Drill
from quiz.errors import look_up

LEVELS = (1, 2, 3)
ITEM_PREFIX = "problem:"


class Kind(NamedTuple):
    name: str
    topic: str
    title: str
    card: str  # introduces the idea; the kind joins the daily session once it has been met
    function: str  # in this package

    @property
    def item(self) -> str:
        """The kind's id in the schedule."""
        return ITEM_PREFIX + self.name


TOPICS = {
    "impurity": [
        ("entropy", "entropy", "dt-entropy-formula", "impurity.entropy"),
        ("gini", "Gini impurity", "dt-gini-formula", "impurity.gini"),
    ],
    "splits": [
        ("gain", "information gain", "dt-gain-formula", "gains.gain"),
        ("gini-gain", "Gini gain", "dt-gini-gain", "gains.gini_gain"),
    ],
    "evaluation": [
        ("precision", "precision", "dt-precision", "metrics.precision"),
        ("recall", "recall", "dt-recall", "metrics.recall"),
        ("f1", "F1 score", "dt-f1", "metrics.f1"),
    ],
}

KINDS = {name: Kind(name, topic, *rest) for topic, kinds in TOPICS.items() for name, *rest in kinds}
DRILLS = [Drill(kind.item, kind.topic, kind.card) for kind in KINDS.values()]


def kind_named(name: str) -> Kind:
    return KINDS[look_up("kind", name, KINDS)]


def kinds_named(name: str | None) -> list[Kind]:
    """One kind, those of a topic, or all of them."""
    name = name and look_up("kind or topic", name, [*KINDS, *TOPICS])
    return [kind for kind in KINDS.values() if name in (None, kind.name, kind.topic)]


def kind_of(item: str) -> Kind | None:
    return KINDS.get(item.removeprefix(ITEM_PREFIX)) if item.startswith(ITEM_PREFIX) else None


def new_seed() -> int:
    return random.randrange(1, 100_000)
