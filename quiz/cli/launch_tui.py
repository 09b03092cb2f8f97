"""The commands that open the full-screen tutor."""

import sys
from argparse import Namespace
from collections.abc import Callable
from typing import TYPE_CHECKING

from cards.collection import Collection
from cards.store.search import from_source, source_names
from quiz.cli.open_collection import open_collection, scope_of
from quiz.cli.restore import backed_up
from quiz.errors import Refusal, look_up
from quiz.exercises.catalogue import kinds_named
from quiz.study.daily_queue import Selection

if TYPE_CHECKING:
    from quiz.tui.page import Host, Page


def home(arguments: Namespace) -> None:
    from quiz.tui.home import HomePage

    with open_collection() as collection:
        run(collection, HomePage)


def study(arguments: Namespace) -> None:
    from quiz.tui.study import study

    with open_collection() as collection:
        scope, source = scope_of(collection, arguments.deck, arguments.topic), arguments.source
        if source and not from_source(collection.database, source, scope):
            source = look_up("source", source, source_names(collection.database))
        run(collection, lambda host: study(host, Selection(scope, source)))


def practice(arguments: Namespace) -> None:
    from quiz.cli.problem_and_check import own_table_in
    from quiz.study.practice import Practice
    from quiz.tui.practice import Practising

    kinds = kinds_named(arguments.kind)
    with open_collection() as collection:
        problems = Practice(
            collection, kinds, arguments.level, arguments.seed, own_table_in(arguments)
        )
        first = problems.next_attempt()
        run(collection, lambda host: Practising(host, problems).page(first))


def exam(arguments: Namespace) -> None:
    from quiz.tui.exam import sit

    with open_collection() as collection:
        run(collection, lambda host: sit(host, arguments.minutes))


def run(collection: Collection, first: Callable[["Host"], "Page"]) -> None:
    if not (sys.stdin and sys.stdin.isatty() and sys.stdout.isatty()):
        raise Refusal(
            "this needs a terminal; without one, try `treetutor cards` or `treetutor problem`"
        )
    from quiz.tui.app import Tutor

    app = Tutor(collection, first)
    with backed_up(collection):
        app.run()
    if app.return_code:
        raise SystemExit(app.return_code)
