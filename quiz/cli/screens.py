"""The commands that open the full-screen tutor."""

import sys
from argparse import Namespace
from collections.abc import Callable
from typing import TYPE_CHECKING

from cards.collection import Collection
from cards.search import from_source, source_names
from quiz.agenda import Selection
from quiz.cli.backups import backed_up
from quiz.cli.learner import learner, scope_of
from quiz.errors import Refusal, look_up
from quiz.exercises.catalogue import kinds_named

if TYPE_CHECKING:
    from quiz.tui.page import Host, Page


def home(arguments: Namespace) -> None:
    from quiz.tui.home import HomePage

    with learner() as collection:
        run(collection, HomePage)


def study(arguments: Namespace) -> None:
    from quiz.tui.study import study

    with learner() as collection:
        scope, source = scope_of(collection, arguments.deck, arguments.topic), arguments.source
        if source and not from_source(collection.database, source, scope):
            source = look_up("source", source, source_names(collection.database))
        run(collection, lambda host: study(host, Selection(scope, source)))


def practice(arguments: Namespace) -> None:
    from quiz.cli.problems import own_table_in
    from quiz.practice import Practice
    from quiz.tui.practice import Practising

    kinds = kinds_named(arguments.kind)
    with learner() as collection:
        problems = Practice(
            collection, kinds, arguments.level, arguments.seed, own_table_in(arguments)
        )
        first = problems.next_attempt()
        run(collection, lambda host: Practising(host, problems).page(first))


def exam(arguments: Namespace) -> None:
    from quiz.tui.exam import sit

    with learner() as collection:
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
