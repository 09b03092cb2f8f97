"""Help: what a screen is for, and all its keys."""

from collections.abc import Iterator
from typing import Any

from textual.binding import Binding
from textual.dom import DOMNode
from textual.screen import Screen

from quiz.document.blocks import Block, Item, styled
from quiz.tui.widgets.dialogs import Read

SIGNS = {"question_mark": "?", "minus": "-", "plus": "+", "equals_sign": "=", "at": "@"}
MOUSE = "The mouse works too. Drag over text to select it, and press Ctrl+C to copy it."


def actions_on(screen: Screen[Any]) -> Iterator[tuple[Binding, DOMNode, str]]:
    """Our own actions that can be taken now, each with its keys. Stock widgets' are left out."""
    found: dict[tuple[DOMNode, str], list[Binding]] = {}
    for node, binding, *_ in screen.active_bindings.values():
        ours = (base for base in type(node).__mro__ if base.__module__.startswith("quiz."))
        inherited = (vars(base).get("BINDINGS", ()) for base in ours)
        if any(binding.action == getattr(own, "action", "") for each in inherited for own in each):
            found.setdefault((node, binding.action), []).append(binding)
    for (node, _), bindings in found.items():
        yield bindings[0], node, ", ".join(SIGNS.get(b.key, b.key) for b in bindings)


def help_for(screen: Screen[Any]) -> Read:
    nodes = screen.focused.ancestors_with_self if screen.focused else [screen]
    ours = (node for node in nodes if type(node).__module__.startswith("quiz."))
    about = next(filter(None, (getattr(node, "HELP", "") for node in ours)), "")
    keys: list[Block] = [
        Item(styled((f"{keys:<22}", "heading")), binding.description)
        for binding, _, keys in actions_on(screen)
    ]
    return Read("Help", [*filter(None, about.split("\n\n")), *keys, styled((MOUSE, "muted"))])
