"""Backing up around a sitting, and `treetutor restore`."""

import sys
from argparse import Namespace
from collections.abc import Iterator
from contextlib import contextmanager
from threading import Timer

from cards.clock import local_now
from cards.collection import Collection, data_folder
from cards.store.backups import Backup, Backups
from cards.store.database import PROGRESS_FILE, is_damage
from quiz.cli.output import confirm, print_json, warn
from quiz.document.numbers import counted
from quiz.errors import EXPECTED, Refusal, message_of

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
    # Every sitting loads this module, and need not wait for these.
    from cards.store.restore import restoration, start_afresh
    from quiz.views.restore import changes_in_words

    backups = Backups(data_folder())
    if arguments.list:
        _list(backups, as_json=arguments.json)
        return
    if arguments.afresh:
        if not backups.is_damaged():
            raise Refusal("the progress file is sound, so there is no need to start afresh")
        if arguments.decks:
            raise Refusal("give either --afresh or --decks, not both")
        start_afresh(backups)
        print_json({"restored": None}) if arguments.json else print("Started a new progress file.")
        return
    numbered = {backup.number: backup for backup in backups.listed()}
    backup = backups.latest_good() if arguments.number is None else numbered.get(arguments.number)
    if not backup:
        raise Refusal("there is no such backup; `treetutor restore --list` shows those there are")
    with restoration(backups, backup, with_text=arguments.decks) as planned:
        print(*changes_in_words(planned), sep="\n", file=sys.stderr if arguments.json else None)
        loses_nothing = planned.after_damage and not arguments.decks
        if not (loses_nothing or arguments.yes or confirm("Go back?")):
            raise Refusal(f"nothing was changed; add --yes to go back to {backup}")
        before = planned.carry_out(local_now())
    if arguments.json:
        files = {
            fate: [name.as_posix() for name in names]
            for fate, names in planned.text._asdict().items()
        }
        print_json({"restored": backup.number, "undo": before and before.number, "files": files})
        return
    print(f"Restored {backup}.")
    if before:
        undo = f"treetutor restore {before.number}{' --decks' * arguments.decks}"
        print(f"What it replaced is kept, and `{undo}` brings it back.")


def _list(backups: Backups, *, as_json: bool) -> None:
    found = [(backup, backups.answers_in(backup)) for backup in backups.listed()]
    if as_json:
        print_json([_as_json(backup, answers) for backup, answers in found])
        return
    lines = [
        f"{backup}: {'damaged' if answers is None else counted(answers, 'answer')}"
        + " (from before a restore)" * backup.before_restore
        for backup, answers in found
    ]
    print("\n".join(lines) or "There are no backups yet. One is made after each sitting.")


def _as_json(backup: Backup, answers: int | None) -> dict[str, object]:
    return {
        "number": backup.number,
        "day": backup.day,
        "time": backup.time,
        "answers": answers,
        "before_restore": backup.before_restore,
    }
