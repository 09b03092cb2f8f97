"""Backing up around a sitting, and `treetutor restore`."""

from argparse import Namespace
from collections.abc import Iterator
from contextlib import contextmanager
from threading import Timer

from cards.backups import Backups
from cards.clock import local_now
from cards.collection import Collection, data_folder
from cards.database import PROGRESS_FILE, connect, is_damage
from quiz.cli.output import confirm, print_json, warn
from quiz.errors import EXPECTED, Refusal, message_of
from quiz.numbers import counted

DELAY = 1.5  # seconds, so that the first card is up before a backup starts
QUICK = 20_000_000  # bytes; a progress file this small is also backed up after each sitting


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


def restore(arguments: Namespace) -> None:
    backups = Backups(data_folder())
    if arguments.list:
        _list(backups, as_json=arguments.json)
        return
    damaged = backups.is_damaged()
    if arguments.afresh:
        if not damaged:
            raise Refusal("the progress file is sound, so there is no need to start afresh")
        backups.set_aside()
        connect(backups.progress).close()
        print_json({"restored": None}) if arguments.json else print("Started a new progress file.")
        return
    numbered = {backup.number: backup for backup in backups.listed()}
    backup = backups.latest_good() if arguments.number is None else numbered.get(arguments.number)
    if not backup:
        raise Refusal("there is no such backup; `treetutor restore --list` shows those there are")
    if not (damaged or arguments.yes or confirm(f"Go back to {backup}?")):
        raise Refusal(f"nothing was changed; add --yes to go back to {backup}")
    backups.restore(backup, local_now())
    if arguments.json:
        print_json({"restored": backup.number})
    else:
        print(
            f"Restored {backup}."
            + ("" if damaged else " What it replaced is now the latest backup.")
        )


def _list(backups: Backups, *, as_json: bool) -> None:
    found = [(backup, backups.answers_in(backup)) for backup in backups.listed()]
    if as_json:
        print_json(
            [{"number": b.number, "day": b.day, "time": b.time, "answers": n} for b, n in found]
        )
        return
    lines = [f"{backup}: {'damaged' if n is None else counted(n, 'answer')}" for backup, n in found]
    print("\n".join(lines) or "There are no backups yet. One is made after each sitting.")
