"""The `treetutor` command. Each subcommand's module is loaded only when it is run."""

import io
import os
import sys
from collections.abc import Sequence
from importlib import import_module

from quiz.cli.arguments import parser
from quiz.errors import EXPECTED, message_of


def main(argv: Sequence[str] | None = None) -> int:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # numpy would start threads it never needs
    arguments = parser().parse_args(argv)
    module, function = arguments.run.split(".")
    try:
        getattr(import_module(f"{__name__}.{module}"), function)(arguments)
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
