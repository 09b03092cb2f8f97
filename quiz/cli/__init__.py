"""The `treetutor` command. Each subcommand's module is loaded only when it is run."""

import io
import os
import sys
from argparse import Namespace
from collections.abc import Sequence
from importlib import import_module
from keyword import iskeyword

from quiz.cli.arguments import parser
from quiz.errors import EXPECTED, message_of

SHARED_MODULES = {
    "launch_tui": ("home", "study", "practice", "exam"),
    "problem_and_check": ("problem", "check"),
    "import_export": ("import", "export"),
}


def main(argv: Sequence[str] | None = None) -> int:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # numpy would start threads it never needs
    arguments = parser().parse_args(argv)
    try:
        _run(arguments.command or "home", arguments)
        sys.stdout.flush()
    except BrokenPipeError:
        # As in `treetutor cards | head`. Python would complain again while closing.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except EXPECTED as error:
        print(f"treetutor: {message_of(error)}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        print("treetutor: interrupted", file=sys.stderr)
        return 130
    return 0


def _run(command: str, arguments: Namespace) -> None:
    """A command is the function of its name, in the module of its name or one that it shares."""
    module = next((name for name, held in SHARED_MODULES.items() if command in held), command)
    function = f"{command}_" if iskeyword(command) else command
    getattr(import_module(f"quiz.cli.{module}"), function)(arguments)
