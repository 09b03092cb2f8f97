"""Small tables in, and trees out in the form that Weka prints them."""

import pandas as pd

from engine import C45
from engine.fast.flat_tree import majority


def table(text):
    """`a 1 p ×3, b ? q` is four rows, with the columns A and B and then the class.

    `?` is a gap. Words are declared in order of appearance, so `×0` declares without adding a row.
    """
    entries = [entry.partition("×") for entry in text.split(",")]
    rows = [[None if cell == "?" else cell for cell in row.split()] for row, _, _ in entries]
    frame = pd.DataFrame(rows, columns=[*"ABCD"[: len(rows[0]) - 1], "class"])
    for name, cells in frame.items():
        values = cells.dropna().unique()
        frame[name] = pd.Categorical(cells, values) if values[0].isalpha() else cells.astype(float)
    frame = frame.loc[frame.index.repeat([int(copies or 1) for _, _, copies in entries])]
    return frame.drop(columns="class"), frame["class"]


def tree(text, **options):
    """A line for each branch. A leaf shows its class, and (rows) or (rows/errors)."""
    model = C45(**options).fit(*table(text))
    return [_leaf(model, 0)] if model.tree_.is_leaf(0) else list(_branches(model, 0, ""))


def unpruned(text, **options):
    return tree(text, prune=None, **options)


def probabilities(text, row):
    """Each class's probability for a new row."""
    model = C45().fit(*table(text))
    return dict(zip(model.classes_, model.predict_proba([row])[0], strict=True))


def _branches(model, node, indent):
    tests = model.tree_.tests
    name, values = model.data_.features[tests.feature[node]]
    for branch, child in enumerate(model.tree_.children(node)):
        answer = (
            f"= {values[branch]}" if values else f"{('<=', '>')[branch]} {tests.threshold[node]:g}"
        )
        if model.tree_.is_leaf(child):
            yield f"{indent}{name} {answer}: {_leaf(model, child)}"
        else:
            yield f"{indent}{name} {answer}"
            yield from _branches(model, child, indent + "| ")


def _leaf(model, node):
    label = model.data_.classes[majority(model.tree_.predictions()[node])]
    rows, errors = model.tree_.weight[node], model.tree_.errors()[node]
    counts = [rows, errors] if errors > 1e-6 else [rows]
    return f"{label} ({'/'.join(f'{round(count, 2):g}' for count in counts)})"
