"""A learner whose clock went wrong is compared with a twin whose clock was always right."""

import json
from contextlib import closing
from datetime import timedelta
from zoneinfo import ZoneInfo

import pytest

from cards.collection import Collection
from cards.exam_plan.current import current_plan, set_plan
from cards.exam_plan.strategy import Plan
from cards.memory import Rating
from cards.store.review_log import Action
from quiz.exercises.catalogue import DRILLS
from quiz.study.progress_report import Report
from quiz.study.session import Session

CARDS = ("dt-f1", "dt-auc", "dt-roc")


class Twins:
    def __init__(self, ours, twin):
        self.ours, self.twin = ours, twin

    def wrong_by(self, days):
        self.ours.clock = lambda: self.twin.clock() + timedelta(days=days)

    def record(self, item, action=Action.REVIEW, rating=Rating.Easy):
        for collection in (self.ours, self.twin):
            collection.progress.record(item, action, rating)

    def assert_alike(self):
        ours, twin = Report(self.ours), Report(self.twin)
        assert (ours.topics, ours.load, ours.streak) == (twin.topics, twin.load, twin.streak)
        assert ours.activity.keys() == twin.activity.keys()
        for card in CARDS:
            assert self.ours.progress.memory(card) == self.twin.progress.memory(card)


@pytest.fixture
def twins(collection, clock, tmp_path):
    with closing(Collection(tmp_path / "twin", DRILLS, clock)) as twin:
        yield Twins(collection, twin)


def log_of(collection):
    return collection.database.execute("SELECT * FROM log").fetchall()


@pytest.mark.parametrize("error", [1, 3, 365, 36_500])
def test_a_clock_that_was_ahead(twins, clock, error):
    twins.record("dt-f1")
    clock.pass_(days=2)
    twins.wrong_by(error)
    twins.record("dt-f1")
    twins.record("dt-auc")
    twins.record("dt-roc", Action.BURY, None)
    log = log_of(twins.ours)
    twins.wrong_by(0)
    assert "in the future" in twins.ours.clock_notice()
    twins.assert_alike()
    # The cards neither slide along with today, nor jump when the wrong date really comes.
    for days in (1, 5, 400):
        clock.pass_(days=days)
        assert twins.ours.clock_notice() is None
        twins.assert_alike()
    assert log_of(twins.ours) == log


def test_days_of_work_under_a_clock_that_was_ahead_keep_their_spacing(twins, clock):
    twins.wrong_by(365)
    for days in (0, 3, 9):
        clock.pass_(days=days)
        twins.record("dt-f1")
    twins.wrong_by(0)
    twins.assert_alike()


def test_a_burial_alone_is_noticed(twins):
    twins.wrong_by(365)
    twins.record("dt-f1", Action.BURY, None)
    twins.wrong_by(0)
    twins.assert_alike()


@pytest.mark.parametrize(("error", "sittings"), [(-3, 5), (-30, 1), (-365, 1), (-9500, 5)])
def test_a_clock_that_is_behind_and_is_then_corrected(twins, clock, error, sittings):
    for _ in range(sittings):
        clock.pass_(days=1)
        twins.record("dt-f1")
    twins.wrong_by(error)
    assert "correct it" in twins.ours.clock_notice()
    assert twins.ours.progress.memory("dt-f1").last_day == twins.ours.now().day
    twins.record("dt-f1")
    twins.record("dt-auc")
    twins.record("dt-roc", rating=Rating.Again)
    twins.wrong_by(0)
    assert "was behind" in twins.ours.clock_notice()
    twins.assert_alike()


def test_a_first_week_in_the_year_2001(twins, clock):
    twins.wrong_by(-9500)
    for _ in range(7):
        clock.pass_(days=1)
        twins.record("dt-f1")
    assert "2001" in twins.ours.clock_notice()
    twins.wrong_by(0)
    twins.assert_alike()


def test_a_clock_that_goes_wrong_again_and_again(twins, clock):
    twins.record("dt-f1")
    for error in (365, -9500, 40, -9500, 365):
        clock.pass_(days=2)
        twins.wrong_by(error)
        twins.record("dt-f1")
        twins.wrong_by(0)
        twins.assert_alike()


def test_undo_after_the_clock_is_corrected(twins):
    twins.wrong_by(365)
    entry = twins.ours.progress.record("dt-f1", Action.REVIEW, Rating.Easy)
    twins.wrong_by(0)
    assert Report(twins.ours).streak == 1
    twins.ours.progress.undo(entry)
    twins.assert_alike()


def test_flying_west_over_the_date_line_is_no_fault(collection, clock):
    clock.time = clock.time.replace(tzinfo=ZoneInfo("Pacific/Auckland"))
    collection.progress.record("dt-f1", Action.REVIEW, Rating.Easy)
    collection.progress.record("dt-auc", Action.REVIEW, Rating.Again)
    before = collection.progress.memory("dt-f1")
    clock.time = (clock.time + timedelta(hours=9)).astimezone(ZoneInfo("Pacific/Honolulu"))
    assert collection.now().day == before.last_day - 1
    assert collection.clock_notice() is None
    assert collection.progress.memory("dt-f1") == before
    assert Session(collection).current == "dt-auc"


def test_a_plan_waits_while_the_clock_is_years_behind(twins):
    today = twins.ours.now().day
    set_plan(twins.ours, Plan(today + 9, today))
    twins.wrong_by(-9500)
    assert current_plan(twins.ours) is None
    twins.wrong_by(0)
    assert current_plan(twins.ours).exam == today + 9


def test_a_command_says_so_beside_its_json(twins, run):
    twins.wrong_by(366)
    twins.record("dt-f1")
    code, out, error = run("stats", "--json")
    assert (code, json.loads(out)["calendar"]) == (0, {"2027-03-01": 1})
    assert "dated 1 March 2028" in error
