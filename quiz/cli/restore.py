"""`treetutor restore`."""

import sys
from argparse import Namespace

from cards.clock import local_now
from cards.collection import data_folder
from cards.store.backups import Backups
from cards.store.restore import restoration, start_afresh
from quiz.cli.output import confirm, print_result
from quiz.document.numbers import counted
from quiz.errors import Refusal
from quiz.views.restore import changes_in_words


def restore(arguments: Namespace) -> None:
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
        print_result({"restored": None}, "Started a new progress file.", as_json=arguments.json)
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
    fates = planned.text._asdict().items()
    files = {fate: [name.as_posix() for name in names] for fate, names in fates}
    fields = {"restored": backup.number, "undo": before and before.number, "files": files}
    lines = [f"Restored {backup}."]
    if before:
        undo = f"treetutor restore {before.number}{' --decks' * arguments.decks}"
        lines.append(f"What it replaced is kept, and `{undo}` brings it back.")
    print_result(fields, *lines, as_json=arguments.json)


def _list(backups: Backups, *, as_json: bool) -> None:
    fields, lines = [], []
    for backup in backups.listed():
        answers = backups.answers_in(backup)
        which = {"number": backup.number, "day": backup.day, "time": backup.time}
        fields.append(which | {"answers": answers, "before_restore": backup.before_restore})
        holds = "damaged" if answers is None else counted(answers, "answer")
        lines.append(f"{backup}: {holds}{' (from before a restore)' * backup.before_restore}")
    text = "\n".join(lines) or "There are no backups yet. One is made after each sitting."
    print_result(fields, text, as_json=as_json)
