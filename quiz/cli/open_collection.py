"""Opens the learner's collection for a command, and looks after it."""

import sys
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from threading import Timer

from cards.clock import local_now
from cards.collection import Collection, data_folder
from cards.fileio.errors import CardsError
from cards.store.backups import Backups
from cards.store.database import is_damage
from cards.store.due import Scope
from quiz.cli.output import confirm, warn
from quiz.errors import Refusal, look_up
from quiz.exercises.catalogue import DRILLS

MOST_FAULTS = 50


@contextmanager
def open_collection() -> Iterator[Collection]:
    backups = Backups(home := data_folder())
    if backups.progress_is_lost():
        _recover(backups)
    try:
        with closing(_opened(home)) as collection:
            faults = collection.index.faults()
            for fault in faults[:MOST_FAULTS] + (
                ["… and more"] if len(faults) > MOST_FAULTS else []
            ):
                warn(fault)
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
