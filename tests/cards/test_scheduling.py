import sqlite3
from datetime import UTC, date, datetime, timedelta
from zoneinfo import ZoneInfo

import fsrs
import pytest
from hypothesis import given
from hypothesis import strategies as st

from cards.clock import Moment, moment_of
from cards.collection import Collection
from cards.fileio.errors import CardsError
from cards.memory import Memory, Rating, Scheduler
from cards.store.review_log import Action

PARIS = ZoneInfo("Europe/Paris")
HISTORIES = st.lists(st.tuples(st.sampled_from(Rating), st.integers(0, 40)), max_size=10)


@pytest.mark.parametrize(
    ("time", "day"),
    [
        (datetime(2027, 1, 2, 3, 59, tzinfo=PARIS), date(2027, 1, 1)),
        (datetime(2027, 1, 2, 4, 0, tzinfo=PARIS), date(2027, 1, 2)),
        (datetime(2027, 3, 28, 4, 0, tzinfo=PARIS), date(2027, 3, 28)),  # clocks go forward
        (datetime(2027, 10, 31, 3, 59, tzinfo=PARIS), date(2027, 10, 30)),  # and back
        (datetime(2027, 1, 2, 4, 0, tzinfo=ZoneInfo("Asia/Tokyo")), date(2027, 1, 2)),
    ],
)
def test_the_day_ends_at_four_on_the_wall_clock(time, day):
    assert moment_of(time, 4).day == day.toordinal()


def test_an_evening_and_the_next_morning_are_different_days(collection, clock):
    clock.pass_(hours=12)
    collection.progress.record("dt-f1", Action.REVIEW, Rating.Good)
    clock.pass_(hours=11)
    collection.progress.record("dt-f1", Action.REVIEW, Rating.Good)
    assert collection.progress.memory("dt-f1").stability == pytest.approx(7.32, abs=0.01)


@given(HISTORIES)
def test_memory_is_fsrs_own_and_waits_rise_with_the_grade(history):
    scheduler, plain = Scheduler(), fsrs.Scheduler(enable_fuzzing=False)
    memory, card, time = Memory(), fsrs.Card(1), datetime(2027, 1, 1, 12, tzinfo=UTC)
    for rating, days in history:
        time += timedelta(days=days)
        outcomes = scheduler.outcomes("x", memory, Moment(0, time.toordinal()))
        waits = [outcome.wait for outcome in outcomes.values()]
        assert waits == sorted(set(waits))
        memory = outcomes[rating].memory
        card, _ = plain.review_card(card, rating, time)
        assert (memory.stability, memory.difficulty) == (card.stability, card.difficulty)


def test_the_interval_shown_is_the_one_given_and_undo_restores(collection, clock):
    progress, before, entries = collection.progress, [], []
    for rating in (Rating.Good, Rating.Good, Rating.Easy, Rating.Again, Rating.Hard, Rating.Good):
        before.append(progress.memory("dt-f1"))
        promised = progress.outcomes("dt-f1")[rating]
        entries.append(progress.record("dt-f1", Action.REVIEW, rating))
        assert progress.memory("dt-f1") == promised.memory
        clock.pass_(seconds=promised.wait.total_seconds())
    while entries:
        progress.undo(entries.pop())
        assert progress.memory("dt-f1") == before.pop()


def test_the_schedule_can_be_derived_from_the_log_alone(collection, clock, home):
    for rating in (Rating.Good, Rating.Easy, Rating.Good):
        collection.progress.record("dt-f1", Action.REVIEW, rating)
        clock.pass_(days=3)
    memory = collection.progress.memory("dt-f1")
    collection.database.executescript(
        "DELETE FROM items; DELETE FROM cards; DELETE FROM words; DELETE FROM files"
    )
    assert Collection(home, clock=clock).progress.memory("dt-f1") == memory


def test_a_newer_format_is_refused_untouched(home):
    home.mkdir()
    database = sqlite3.connect(home / "progress.sqlite")
    database.execute("PRAGMA user_version = 99")
    database.close()
    before = (home / "progress.sqlite").read_bytes()
    with pytest.raises(CardsError, match="newer"):
        Collection(home)
    assert (home / "progress.sqlite").read_bytes() == before
