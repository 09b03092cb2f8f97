"""Short messages over a screen."""

from collections.abc import Iterator
from contextlib import contextmanager

from textual.dom import DOMNode

from quiz.errors import EXPECTED, message_of


def say(node: DOMNode, message: str) -> None:
    node.app.notify(message, markup=False)


@contextmanager
def refusals_shown(node: DOMNode) -> Iterator[None]:
    """What can go wrong without a bug is a message, and not the end of the app."""
    try:
        yield
    except EXPECTED as error:
        node.app.notify(f"! {message_of(error)}", severity="error", timeout=20, markup=False)
