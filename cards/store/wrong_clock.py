"""Which day to believe for an entry of the log, when the clock has been wrong.

Entries dated in the future show that one of two clocks is wrong, but not which. Those entries are
counted as ending today, and a doubt is kept. If the clock later reaches their dates, the doubt is
settled. The log itself never changes, so a wrong guess can always be taken back.
"""

import sqlite3
from dataclasses import dataclass
from datetime import date
from typing import NamedTuple

from cards.clock import DAY, HOUR, Moment
from cards.store.database import load_document, save_document

# treetutor is younger than this. A clock with a flat battery starts again long before it.
EARLIEST = date(2025, 1, 1).toordinal()
RECENT = 1000  # entries that are looked at on each start
LEAP = 7  # days
SLOW_TO_NOTICE = 3  # days for which a learner may put up with a clock that is far behind


class Shift(NamedTuple):
    """Some entries move together, so that the days between them are kept."""

    first_entry: int
    last_entry: int
    first_day: int
    last_day: int
    to: int  # where the last day lands
    floor: int  # the day of the work that came before them; 0 if there was none

    def applied(self, number: int, day: int) -> int:
        if self.first_entry <= number <= self.last_entry and self.first_day <= day <= self.last_day:
            return max(day + self.to - self.last_day, self.floor)
        return day


class Doubt(NamedTuple):
    """The evidence for the clock that wrote the shifted entries, and for the one that followed."""

    shift: Shift
    days_studied: int  # by the first clock
    days_seen: list[int]  # by the second

    @property
    def clock_was_behind(self) -> bool:
        """The clock that was in use on more days is believed.

        A tie leaves the entries early, since a card shown too soon costs less than a hidden one.
        """
        # To land far before the whole history, and then leap back, is how a clock is reset.
        was_reset = not self.shift.floor and self.shift.last_day - max(self.days_seen) > LEAP
        in_favour = self.days_studied + was_reset * SLOW_TO_NOTICE
        return self.shift.to < EARLIEST or in_favour > len(self.days_seen)


@dataclass
class Redating:
    shifts: list[Shift]  # in the order in which they apply
    doubts: list[Doubt]

    @classmethod
    def load(cls, database: sqlite3.Connection) -> "Redating":
        shifts, doubts = load_document(database, "clock") or ([], [])
        return cls(
            [Shift(*shift) for shift in shifts],
            [Doubt(Shift(*shift), *evidence) for shift, *evidence in doubts],
        )

    def save(self, database: sqlite3.Connection) -> None:
        save_document(database, "clock", [self.shifts, self.doubts])

    def day(self, number: int, day: int) -> int:
        """The day on which an entry is believed to have been made."""
        for shift in self.shifts:
            day = shift.applied(number, day)
        return day

    def moment(self, number: int, at: int, day: int) -> Moment:
        believed = self.day(number, day)
        return Moment(at + (believed - day) * DAY, believed)

    def observe(self, database: sqlite3.Connection, now: Moment) -> None:
        """Take a reading of the clock into account."""
        while self.doubts and now.day >= self.doubts[-1].shift.last_day:
            self._settle(self.doubts.pop(), _last_entry(database), now.day)
        for doubt in self.doubts:
            if now.day not in doubt.days_seen:
                doubt.days_seen.append(now.day)
        ahead = self._days_ahead(database, now)
        if ahead or (now.day < EARLIEST and not self.doubts):
            query = "SELECT max(day) FROM days WHERE day <= ? AND answers > 0"
            floor = database.execute(query, [now.day]).fetchone()[0] or 0
            last_day = max(ahead, default=EARLIEST)
            shift = Shift(1, _last_entry(database), now.day + 1, last_day, now.day, floor)
            self.shifts.append(shift)
            self.doubts.append(Doubt(shift, len(ahead), [now.day]))

    def notice(self, today: int) -> str | None:
        """What to tell the learner, on a day when the clock has been found wrong."""
        shift = self.shifts[-1] if self.shifts else None
        if today < EARLIEST:
            return f"The clock says {_dated(today)}. Please correct it; no progress will be lost."
        if not shift or shift.to != today:
            return None
        if shift.last_day < today:
            return "The clock was behind. What you studied meanwhile is scheduled from today."
        return (
            f"Your last work is dated {_dated(shift.last_day)}, in the future, so it is scheduled "
            "from today. If the clock is wrong now, correct it; no progress will be lost."
        )

    def _settle(self, doubt: Doubt, last_entry: int, today: int) -> None:
        """If it was the second clock that was wrong, its entries move, and the others go back."""
        if doubt.clock_was_behind:
            undone, seen = doubt.shift, doubt.days_seen
            self.shifts.remove(undone)
            entries = undone.last_entry + 1, last_entry
            self.shifts.append(Shift(*entries, min(seen), max(seen), today, undone.last_day))

    def _days_ahead(self, database: sqlite3.Connection, now: Moment) -> set[int]:
        """Travel can put the date back, but not the time itself; only a wrong clock does both."""
        # The daily totals and the end of the log spare a start the reading of all of it.
        query = "SELECT 1 FROM days WHERE day > ? AND answers > 0"
        has_answers = database.execute(query, [now.day]).fetchone()
        after = 0 if has_answers else _last_entry(database) - RECENT
        shifted = max((shift.last_entry for shift in self.shifts if shift.to > now.day), default=0)
        query = "SELECT id, at, day FROM log WHERE id > ? AND (day > ? OR id <= ?)"
        rows = database.execute(query, [after, now.day, shifted])
        moments = (self.moment(*row) for row in rows)
        ahead = [moment for moment in moments if moment.day > now.day]
        is_wrong = any(moment.at > now.at + HOUR for moment in ahead)
        return {moment.day for moment in ahead} if is_wrong else set()


def _dated(day: int) -> str:
    when = date.fromordinal(day)
    return f"{when.day} {when:%B} {when.year}"


def _last_entry(database: sqlite3.Connection) -> int:
    return int(database.execute("SELECT coalesce(max(id), 0) FROM log").fetchone()[0])
