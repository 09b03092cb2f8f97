"""Every command and its options."""

import argparse
from typing import NoReturn

from cards.fileio.text import printable
from quiz.cli.table_arguments import reading_options, score_options, solve_options
from quiz.exercises.catalogue import LEVELS


class Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        self.exit(2, f"{self.prog}: {printable(message)[:400]} (see --help)\n")


def parser() -> Parser:
    root = Parser(
        prog="treetutor",
        description="A tutor for decision trees. Without a command, it opens the home screen.",
    )
    commands = root.add_subparsers(dest="command", title="commands", metavar="COMMAND")

    def command(name: str, summary: str, *, prints: bool = True) -> Parser:
        added = commands.add_parser(name, help=summary, description=summary)
        if prints:
            added.add_argument("--json", action="store_true", help="print JSON, unrounded")
        return added

    study = command("study", "go straight to today's first item", prints=False)
    study.add_argument("--deck", help="only this deck")
    study.add_argument("--topic", help="only this topic")
    study.add_argument("--source", help="one set of notes in its own order, such as Ch5")

    practice = command("practice", "work endless problems", prints=False)
    practice.add_argument(
        "kind", nargs="?", metavar="KIND", help="a kind or a topic (default: all)"
    )
    _problem_options(practice)

    problem = command("problem", "print a problem, or list the kinds")
    problem.add_argument("kind", nargs="?", metavar="KIND")
    problem.add_argument("--solution", action="store_true", help="print the working too")
    _problem_options(problem)

    check = command("check", "mark an answer, recording nothing")
    check.add_argument("kind", metavar="KIND")
    check.add_argument("--answer", required=True, help="write --answer=TEXT if it starts with -")
    check.add_argument("--solution", action="store_true", help="print the working too")
    check.add_argument(
        "--step",
        action="append",
        default=[],
        metavar="TEXT",
        help="your value for each step in turn",
    )
    _problem_options(check, needs_seed=True)

    sheet = command("worksheet", "write printable problems, with a key")
    sheet.add_argument("out", metavar="OUT", help="a file ending in .md or .html")
    sheet.add_argument("--kinds", action="append", default=[], help="kinds or topics, with commas")
    sheet.add_argument("--count", type=int, default=12, metavar="N", help="default: 12")
    sheet.add_argument("--force", action="store_true", help="replace OUT if it exists")
    _problem_options(sheet)

    cards = command("cards", "list or search the cards")
    cards.add_argument("query", nargs="*", metavar="QUERY", help="words that a card must hold")
    cards.add_argument("--deck", help="only this deck")
    cards.add_argument("--topic", help="only this topic")
    cards.add_argument("--tag", help="only this tag")
    cards.add_argument(
        "--state", choices=("new", "learning", "learnt", "due", "suspended", "leech")
    )

    take = command("import", "make cards from notes, Markdown, rows or Anki")
    take.add_argument("file", metavar="FILE", help="a file, or a folder of notes")
    take.add_argument("--deck", help="default: the deck that the file names, or the file's name")
    take.add_argument("--dry-run", action="store_true", help="show the cards, and change nothing")
    take.add_argument("--separator", metavar="TEXT", help="between a card's sides")
    take.add_argument("--row-separator", metavar="TEXT", help="between cards, if not a new line")
    take.add_argument(
        "--header", action=argparse.BooleanOptionalAction, help="whether the first row is headings"
    )
    take.add_argument("--encoding", metavar="NAME", help="such as cp1252 (default: detected)")
    for side in ("front", "back", "tags"):
        take.add_argument(f"--{side}", metavar="COL", help="a heading, or a number from 1")

    give = command("export", "write cards as .apkg, .csv, .md or .yaml")
    give.add_argument("file", metavar="FILE")
    give.add_argument("--deck", help="only this deck")
    give.add_argument("--force", action="store_true", help="replace FILE if it exists")

    plan = command("plan", "set or show the exam date, and the work until then")
    plan.add_argument("date", nargs="*", metavar="DATE", help="such as 15 March, or in 2 weeks")
    plan.add_argument("--deck", action="append", default=[], help="plan only this deck; repeatable")
    plan.add_argument("--minutes", type=int, metavar="M", help="the time there is on the last day")
    plan.add_argument("--clear", action="store_true", help="go back to ordinary scheduling")

    exam = command("exam", "sit a mock exam, or resume one", prints=False)
    exam.add_argument("--minutes", type=int, metavar="M", help="default: 45")

    restore = command("restore", "go back to the progress in a backup")
    restore.add_argument(
        "number", nargs="?", type=int, metavar="N", help="default: the latest good one"
    )
    restore.add_argument("--list", action="store_true", help="show the backups")
    restore.add_argument(
        "--decks", action="store_true", help="put back the old text of decks and settings too"
    )
    restore.add_argument("--yes", action="store_true", help="do not ask")
    restore.add_argument(
        "--afresh", action="store_true", help="after damage, start with no progress"
    )

    command("stats", "show progress")

    solve_options(command("solve", "learn a tree from a table, with the working"))
    score_options(command("score", "work out the matrix, metrics, ROC curve and AUC"))
    return root


def _problem_options(command: Parser, *, needs_seed: bool = False) -> None:
    command.add_argument("--seed", type=int, required=needs_seed, help="picks the numbers")
    command.add_argument("--data", metavar="FILE", help="make the problems from your own table")
    command.add_argument(
        "--target", metavar="COL", help="its column to predict (default: the last)"
    )
    command.add_argument("--level", type=int, choices=LEVELS, help="1 is the plainest")
    reading_options(command)
