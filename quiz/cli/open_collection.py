"""Opens the learner's collection for a command, backs it up, and recovers it."""

import sys
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from threading import Timer

from cards.clock import local_now
from cards.collection import Collection, data_folder
from cards.fileio.errors import CardsError
from cards.store.backups import Backups
from cards.store.database import PROGRESS_FILE, is_damage
from cards.store.due import Scope
from quiz.cli.output import confirm, warn
from quiz.errors import EXPECTED, Refusal, look_up, message_of
from quiz.exercises.catalogue import DRILLS

MOST_FAULTS = 50
DELAY = 1.5  # seconds, so that the first card is up before a backup starts
QUICK = 20_000_000  # bytes; a progress file this small is also backed up after each sitting


@contextmanager
def open_collection() -> Iterator[Collection]:
    backups = Backups(home := data_folder())
    if backups.progress_is_lost():
        _recover(backups)
    try:
        with closing(_opened(home)) as collection:
            faults = collection.index.faults()
            for fault in faults[:MOST_FAULTS]:
                warn(fault)
            if len(faults) > MOST_FAULTS:
                warn("… and more")
            if notice := collection.clock_notice():
                warn(notice)
            yield collection
    except (Refusal, CardsError, OSError):
        raise
    except (Exception, SystemExit) as error:
        # Damage inside a value shows as any kind of error, or as a screen that has crashed.
        if not (is_damage(error) or backups.is_damaged()):
            raise
        _recover(backups)
        raise Refusal("your progress has been restored; run the command again") from error


def _opened(home: Path) -> Collection:
    notice = Timer(1, warn, ["reading the decks that have changed…"])
    if sys.stderr.isatty():
        notice.start()
    try:
        return Collection(home, DRILLS, local_now)
    finally:
        notice.cancel()


def _recover(backups: Backups) -> None:
    from cards.store.restore import restoration
    from quiz.views.restore import changes_in_words

    aside, backup = backups.set_aside(), backups.latest_good()
    what = f"was damaged, and has been set aside as {aside}" if aside else "is missing"
    if not backup:
        how = "`treetutor restore --afresh`" if backups.listed() else "the next run"
        raise Refusal(f"the progress file {what}. There is no good backup; {how} starts a new one")
    with restoration(backups, backup) as planned:
        question = [f"The progress file {what}.", *changes_in_words(planned), "Restore it?"]
        if not confirm("\n".join(question)):
            raise Refusal(
                f"the progress file {what}. `treetutor restore` goes back to {backup}, "
                "and `treetutor restore --afresh` starts again"
            )
        planned.carry_out(local_now())


def scope_of(collection: Collection, deck: str | None, topic: str | None = None) -> Scope:
    index = collection.index
    if deck is not None:
        names = index.deck_names()
        deck = names[look_up("deck", deck, names)]
    return Scope(deck, None if topic is None else look_up("topic", topic, index.topics(deck)))


@contextmanager
def backed_up(collection: Collection) -> Iterator[None]:
    backups, failures = Backups(collection.home), []

    def make() -> None:
        try:
            backups.make(collection.clock())
        except EXPECTED as error:
            failures.append(error)

    background, changes = Timer(DELAY, make), collection.database.total_changes
    if backups.is_due():
        background.start()
    try:
        yield
    finally:
        background.cancel()
        if background.is_alive():
            background.join()
    is_quick = (collection.home / PROGRESS_FILE).stat().st_size < QUICK
    if collection.database.total_changes > changes and (is_quick or backups.is_due()):
        make()
    for error in failures[:1]:
        if is_damage(error):
            raise error
        warn(f"no backup could be made: {message_of(error)}")
