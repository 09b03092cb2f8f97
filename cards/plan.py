"""Aiming at an exam instead of at remembering for ever.

New items come early and evenly. Each is then left until it has faded further than usual, which
saves reviews for a last sweep through everything, with the shakiest items nearest the day.
A plan only chooses today's queue from the log, so missed days and clearing it need no repair.
"""

import math
from collections.abc import Sequence
from typing import NamedTuple

from cards.scheduling import Scheduler

INTRODUCTION = 0.45  # the share of the days over which new items are spread
FEWEST_NEW = 8
FADED = 0.83  # the recall at which an item is reviewed before the sweep
# An item that will still be above this at the sweep waits for it. A short plan has fewer reviews
# to spend, and so lets items wait longer.
CAN_WAIT, CAN_WAIT_IF_SHORT, SHORT = 0.8, 0.76, 21
SWEEP_SHARE = 0.15  # of the days
LONGEST_SWEEP = 3  # days, unless there are so many items that it needs more
SWEPT_PER_DAY = 150
SHAKY = 0.93  # an item predicted below this on the day is seen once more on the eve


class Held(NamedTuple):
    """An item that has been learnt."""

    id: str
    stability: float
    last_day: int


class Plan(NamedTuple):
    exam: int  # study days, as date.toordinal() counts
    made: int
    decks: Sequence[str] = ()  # none means all
    minutes: int | None = None  # the time there is, when the exam is upon us
    known: float = 0  # the share of the items that had been seen when it was made

    def covers(self, deck: str) -> bool:
        return not self.decks or deck in self.decks

    def is_last_minute(self, today: int) -> bool:
        return today >= self.exam - 1

    def sweep_starts(self, items: int) -> int:
        days = self.exam - self.made
        longest = max(LONGEST_SWEEP, items // SWEPT_PER_DAY)
        # With less to introduce, the early days are light, and a longer sweep evens the work out.
        return self.exam - max(1, round(min(longest, days * SWEEP_SHARE) * (1 + 1.5 * self.known)))

    def new_today(self, unseen: int, begun_today: int, today: int) -> int:
        """How many more new items to take today."""
        days = math.ceil((self.exam - self.made) * INTRODUCTION) - (today - self.made)
        # After missed days, the rest are spread over a part of what is left.
        days = max(days, int((self.exam - today) * INTRODUCTION / 2), 1)
        quota = max(FEWEST_NEW, math.ceil((unseen + begun_today) / days))
        return min(unseen, max(0, quota - begun_today))

    def reviews_today(
        self, held: Sequence[Held], items: int, today: int, scheduler: Scheduler
    ) -> list[Held]:
        """In the order to take them."""
        start, waiting = (
            self.sweep_starts(items),
            [item for item in held if item.last_day < today],
        )

        def fading(item: Held) -> float:
            return (self.exam - item.last_day) / item.stability

        if today < start:
            due = [item for item in waiting if self._due(item, start, scheduler) <= today]
            return sorted(due, key=fading, reverse=True)
        unswept = [item for item in waiting if item.last_day < start]
        if not self.is_last_minute(today):
            done = len(held) - len(waiting)
            quota = math.ceil((len(unswept) + done) / (self.exam - today)) - done
            return sorted(unswept, key=lambda item: -item.stability)[: max(0, quota)]
        limit = scheduler.stabilities_until(SHAKY)
        wanted = [item for item in waiting if item.last_day < start or fading(item) > limit]
        return sorted(wanted, key=fading, reverse=True)

    def next_review(self, item: Held, items: int, scheduler: Scheduler) -> int:
        """The earliest day that an item just reviewed will come back; at the latest, the exam's."""
        start = self.sweep_starts(items)
        return self.exam if item.last_day >= start else self._due(item, start, scheduler)

    def _due(self, item: Held, sweep: int, scheduler: Scheduler) -> int:
        can_wait = CAN_WAIT_IF_SHORT if self.exam - self.made < SHORT else CAN_WAIT
        if scheduler.recall_after((sweep - item.last_day) / item.stability) > can_wait:
            return sweep
        return min(
            sweep, item.last_day + math.ceil(scheduler.stabilities_until(FADED) * item.stability)
        )
