"""What the parts of a tree are called, and the notation that a whole tree is typed in."""

import json
import re

from engine.textbook.questions import Question
from engine.textbook.tree import Node, Path, Place
from quiz.document.numbers import readable


def edges(question: Question) -> list[str]:
    """A name for each branch."""
    if question.threshold is None:
        return [" or ".join(group) for group in question.groups]
    return [f"{sign} {readable(question.threshold)}" for sign in "≤>"]


def title(question: Question) -> str:
    if question.threshold is not None:
        return f"{question.feature} {edges(question)[0]}"
    if all(len(group) == 1 for group in question.groups):
        return question.feature
    return f"{question.feature} in {smaller_side(question)}"


def smaller_group(question: Question) -> tuple[str, ...]:
    return min(question.groups, key=len)


def smaller_side(question: Question) -> str:
    return "{" + ", ".join(smaller_group(question)) + "}"


def conditions(path: Path) -> list[str]:
    """As in: Sky = clear, Rainfall ≤ 9."""
    return [f"{q.feature} {'= ' * (q.threshold is None)}{edges(q)[branch]}" for q, branch in path]


def place_name(place: Place) -> str:
    return " and ".join(conditions(place.path)) or "the root"


def notation(tree: Node) -> str:
    """As typed: Sky(clear: played, stormy|cloudy: Rainfall(<=9: played, >9: cancelled))."""
    if not (question := tree.question):
        return _quoted(tree.label or "?")
    names = ["|".join(map(_quoted, group)) for group in question.groups]
    if question.threshold is not None:
        names = [sign + readable(question.threshold).replace("−", "-") for sign in ("<=", ">")]
    branches = (f"{a}: {notation(b)}" for a, b in zip(names, tree.children, strict=True))
    return f"{_quoted(question.feature)}({', '.join(branches)})"


def _quoted(name: str) -> str:
    return json.dumps(name, ensure_ascii=False) if re.search(r'[][(){},:;|"→]|->', name) else name
