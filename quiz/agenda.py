"""What a session sets out to cover, in order."""

from typing import NamedTuple

from cards.collection import Collection
from cards.queues import Scope
from cards.search import from_source
from quiz.exercises.catalogue import ITEM_PREFIX


class Selection(NamedTuple):
    """The part of the collection that the learner asked for."""

    scope: Scope = Scope()
    source: str | None = None
    more_new: int = 0  # on top of the day's allowance
    again: bool = False  # every card, due or not

    @property
    def title(self) -> str:
        return " · ".join(part for part in (*self.scope, self.source) if part)


class Agenda(NamedTuple):
    reviews: list[str]
    new: list[str]

    def in_order(self) -> list[str]:
        """New items spread evenly among the reviews."""
        order = list(self.reviews)
        for place, item in enumerate(self.new):
            order.insert((place + 1) * len(self.reviews) // (len(self.new) + 1) + place, item)
        return order


def agenda_for(collection: Collection, selection: Selection) -> Agenda:
    """Today's items, apart from those already on their learning steps."""
    queues = collection.queues(selection.scope)
    if selection.source:
        # A set of notes is read through in its own order, so the day's allowance does not apply.
        wanted = set(queues.everything() if selection.again else queues.due() + queues.new(10**9))
        cards = from_source(collection.database, selection.source, selection.scope)
        return Agenda([card for card in cards if card in wanted], [])
    if selection.again:
        return Agenda(queues.everything(), [])
    allowance = max(0, collection.settings.new_cards_per_day - queues.begun_today())
    new = queues.new(allowance + selection.more_new)
    return Agenda(queues.due(), with_drills(new, queues.new_drills()))


def with_drills(new: list[str], drills: list[tuple[str, str, bool]]) -> list[str]:
    """Each new kind of problem comes straight after the card that introduces it."""
    order = [drill for drill, _, met in drills if met]
    for card in new:
        order += [card, *(drill for drill, needs, _ in drills if needs == card)]
    return order


class Workload(NamedTuple):
    reviews: int
    new: int
    problems: int

    @property
    def minutes(self) -> int:
        """A rough guess: a new card is seen twice or more, and a problem is worked by hand."""
        return max(1, round((12 * self.reviews + 40 * self.new + 120 * self.problems) / 60))


def workload(collection: Collection) -> Workload:
    reviews, new = agenda_for(collection, Selection())
    reviews += [item for item, _ in collection.queues().learning()]
    old_problems, new_problems = (
        sum(item.startswith(ITEM_PREFIX) for item in part) for part in (reviews, new)
    )
    return Workload(
        len(reviews) - old_problems, len(new) - new_problems, old_problems + new_problems
    )
