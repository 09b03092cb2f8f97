"""Replays another program's reviews into our log."""

from collections.abc import Callable, Sequence
from datetime import datetime

from cards.clock import moment_of
from cards.collection import Collection
from cards.decks.note import card_id
from cards.store.review_log import Action
from cards.transfer.result import RESET, Found, History


def replay_history(
    collection: Collection,
    added: Sequence[Found],
    known: Sequence[Found],
    report: Callable[[float], object],
) -> int:
    """A card that was here already takes only reviews later than its own. Returns how many."""
    notes = [(each, True) for each in added if each.histories]
    notes += [(each, False) for each in known if each.histories]
    count = 0
    for done, (each, is_new) in enumerate(notes):
        report(done / len(notes))
        for number, history in (each.histories or {}).items():
            count += _replay(collection, card_id(each.note.id, number), history, is_new=is_new)
    return count


def _replay(collection: Collection, item: str, history: History, *, is_new: bool) -> int:
    database, now = collection.database, collection.now()
    own = collection.progress.history(item)
    own = [entry for entry in own if entry.action in (Action.REVIEW, Action.RESET)]
    latest = max((entry.at for entry in own), default=0)
    last_day = max((entry.day for entry in own), default=None)
    rows = []
    for at, rating in sorted(history.reviews):
        # A time before 1971 or in the future is damage, and would wreck the schedule.
        if max(latest, 32 * 10**9) < at < now.at + 10**8:
            day = moment_of(datetime.fromtimestamp(at / 1000), collection.settings.day_ends_at).day
            action = Action.RESET if rating == RESET else Action.REVIEW
            rows.append((item, at, day, action, rating, last_day and day - last_day))
            last_day = None if rating == RESET else day
    reviews = sum(row[3] == Action.REVIEW for row in rows)
    if history.suspended and is_new:
        rows.append((item, *now, Action.SUSPEND, 0, None))
    if rows:
        query = "INSERT INTO log (item, at, day, action, rating, waited) VALUES (?, ?, ?, ?, ?, ?)"
        database.executemany(query, rows)
        collection.progress.replay(item)
    return reviews
