"""Opens the learner's collection for a command."""

from collections.abc import Iterator
from contextlib import closing, contextmanager

from cards.collection import Collection, data_folder
from cards.queues import Scope
from quiz.cli.output import warn
from quiz.errors import look_up
from quiz.exercises.catalogue import DRILLS


@contextmanager
def learner() -> Iterator[Collection]:
    with closing(Collection(data_folder(), DRILLS)) as collection:
        for fault in collection.index.faults():
            warn(fault)
        yield collection


def scope_of(collection: Collection, deck: str | None, topic: str | None = None) -> Scope:
    index = collection.index
    if deck is not None:
        names = index.deck_names()
        deck = names[look_up("deck", deck, names)]
    return Scope(deck, None if topic is None else look_up("topic", topic, index.topics(deck)))
