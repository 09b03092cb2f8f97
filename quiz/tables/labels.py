"""Columns of true classes, predictions and scores, matched up with each other."""

import re
from collections.abc import Sequence

import numpy as np

from engine.impurity import Array
from quiz.errors import Refusal, look_up
from quiz.tables.table import Column

MAX_CLASSES = 100
USUALLY_POSITIVE = {"yes", "y", "true", "t", 1.0, "positive", "pos", "p", "+"}
NUMBER = re.compile(r"[+-]?(\d+([.,]\d*)?|[.,]\d+)(e[+-]?\d+)?")


def scores_in(column: Column) -> Array:
    if column.numbers is None or np.isinf(column.numbers).any():
        words = (c for c in column.cells if c is not None and isinstance(_key(c), str))
        example = next((f", such as '{word[:30]}'" for word in words), "")
        raise Refusal(f"--score needs numbers, but '{column.name}' holds other values{example}")
    return column.numbers


def _key(label: str) -> str | float:
    """What labels of one class have in common: Yes and yes, or 1 and 1.0."""
    label = label.strip().casefold().replace("−", "-")
    return float(label.replace(",", ".")) if NUMBER.fullmatch(label) else label


def classes_in(columns: Sequence[Column], whole: Array) -> tuple[list[str], list[Array]]:
    """The classes in order, each as first spelt, and each column as their indices."""
    kept = [[c for c, keep in zip(col.cells, whole, strict=True) if keep] for col in columns]
    keys: dict[str | None, str | float] = {}
    spelt: dict[str | float, str] = {}
    for column, cells in zip(columns, kept, strict=True):
        for label in dict.fromkeys(cells):
            keys[label] = _key(str(label))
            spelt.setdefault(keys[label], str(label))
            if len(spelt) > MAX_CLASSES:
                hint = "; scores go with --score" if column.numbers is not None else ""
                raise Refusal(f"'{column.name}' makes more than {MAX_CLASSES} classes{hint}")
    order = sorted(spelt, key=lambda key: (isinstance(key, str), key))
    codes = {label: order.index(key) for label, key in keys.items()}
    return [spelt[key] for key in order], [np.array([codes[c] for c in cells]) for cells in kept]


def positive_class(classes: Sequence[str], typed: str | None, *, needed: bool) -> str | None:
    if typed is not None:
        same = [label for label in classes if _key(label) == _key(typed)]
        return same[0] if same else look_up("--positive value", typed, classes)
    usual = [label for label in classes if _key(label) in USUALLY_POSITIVE]
    if len(usual) == 1 and len(classes) <= 2:
        return usual[0]
    if needed and len(classes) == 1:
        raise Refusal(f"every row is '{classes[0]}', and a ROC curve needs two classes")
    if needed:
        choices = ", ".join(classes[:12]) + (", …" if len(classes) > 12 else "")
        raise Refusal(f"say with --positive which class a high score stands for: {choices}")
    return None
