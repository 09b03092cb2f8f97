"""A small tree, as a problem shows it."""

from collections.abc import Callable
from typing import Any

from engine.textbook.tree import Node
from quiz.document.blocks import Sketch
from quiz.marking.tree_words import edges


def branches(node: Node) -> dict[str, Node]:
    return dict(zip(edges(node.question), node.children, strict=True)) if node.question else {}


def sketch(
    node: Node, note: Callable[[Node], str] = lambda _: "", *, counted: bool = False
) -> Sketch:
    """`counted` shows each node's mix of classes, which in a prompt could give the answer away."""
    names = edges(node.question) if node.question else []
    below = [sketch(child, note, counted=counted) for child in node.children]
    label, counts = node.feature or node.label or " ", node.counts if counted else ()
    return Sketch(label, list(zip(names, below, strict=True)), note(node), counts=counts)


def given_tree(node: Node) -> Any:
    if not node.question:
        return node.label
    return node.question._asdict() | {"children": [given_tree(child) for child in node.children]}
