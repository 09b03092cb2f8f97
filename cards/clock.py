"""Time as a learner lives it: the day ends in the small hours, wherever they are."""

from collections.abc import Callable
from datetime import datetime, timedelta
from typing import NamedTuple

HOUR, DAY = 3_600_000, 86_400_000  # milliseconds

Clock = Callable[[], datetime]


class Moment(NamedTuple):
    at: int  # milliseconds since the epoch
    day: int  # the study day, as date.toordinal() counts


def local_now() -> datetime:
    return datetime.now().astimezone()


def moment_of(time: datetime, day_ends: int) -> Moment:
    """The day is read off the wall clock, so daylight saving and travel cannot shift its end."""
    day = (time.replace(tzinfo=None) - timedelta(hours=day_ends)).toordinal()
    return Moment(round(time.timestamp() * 1000), day)
