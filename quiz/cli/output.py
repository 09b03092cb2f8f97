"""Printing, for people and for programs."""

import json
import shutil
import sys
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

from cards.fileio.text import write_whole
from quiz.document.blocks import Block
from quiz.errors import Refusal

if TYPE_CHECKING:
    from rich.text import Text

MAX_WIDTH = 100
PATIENCE = 0.4  # seconds before a progress bar appears


def width() -> int:
    return max(40, min(shutil.get_terminal_size().columns, MAX_WIDTH))


def print_json(value: object) -> None:
    print(json.dumps(value, ensure_ascii=False, allow_nan=False))


def print_blocks(blocks: Iterable[Block]) -> None:
    """Headings are underlined, so that they stand out in a file as well as on a screen."""
    from quiz.render.terminal import lay_out

    for line in lay_out(blocks, width()):
        print(line.plain.rstrip() + f"\n{'─' * line.cell_len}" * (line.style == "heading"))


def print_lines(lines: Iterable["Text"], *, after_gap: bool = False) -> None:
    texts = [""] if after_gap else []
    for line in lines:
        texts += [line.plain.rstrip()] + (["─" * line.cell_len] if line.style == "heading" else [])
    print("\n".join(texts))


def warn(message: str) -> None:
    print(f"treetutor: {message}", file=sys.stderr)


def confirm(question: str) -> bool:
    return sys.stdin.isatty() and input(f"{question} [y/N] ").strip().lower() in ("y", "yes")


def write_output(path: Path, content: str | bytes, *, force: bool) -> None:
    if path.is_dir() or not path.absolute().parent.is_dir():
        raise Refusal(
            f"{path} is a folder" if path.is_dir() else f"there is no folder {path.parent}"
        )
    if path.exists() and not (force or confirm(f"Replace {path}?")):
        raise Refusal(f"{path} already exists; add --force to replace it")
    write_whole(path, content)


@contextmanager
def progress_bar(label: str) -> Iterator[Callable[[float], None]]:
    """Gives a function to call with the share done. Quick work, and pipes, see no bar."""
    shown_from = time.monotonic() + PATIENCE
    with ExitStack() as stack:
        update: Callable[[float], None] | None = None

        def report(share: float) -> None:
            nonlocal update
            if update is None and time.monotonic() > shown_from and sys.stderr.isatty():
                from rich.console import Console
                from rich.progress import Progress

                bar = stack.enter_context(
                    Progress(console=Console(stderr=True), transient=True, redirect_stdout=False)
                )
                task = bar.add_task(f"{label} (ctrl+c stops)", total=1)
                update = lambda done: bar.update(task, completed=done)  # noqa: E731
            if update:
                update(share)

        yield report
