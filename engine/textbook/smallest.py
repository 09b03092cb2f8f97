"""The best tree of all, which a greedy learner may miss. Only a tiny table allows the search."""

from math import inf

from engine.textbook.examples import Examples
from engine.textbook.questions import per_value
from engine.textbook.tree import Node


def smallest(examples: Examples, depth: float = inf) -> Node:
    """By trying every tree: the fewest errors within that depth, and then the fewest leaves."""
    leaf = Node(examples.majorities[0], tally=examples.tally)
    trees = [leaf]
    for feature in examples.features if examples.is_mixed and depth > 0 else ():
        question = per_value(examples, feature)
        parts = question.divide(examples)
        if all(part.rows for part in parts):
            children = [smallest(part, depth - 1) for part in parts]
            trees.append(Node(leaf.label, question, children, leaf.tally))
    return min(trees, key=lambda tree: (sum(n.errors for n in tree.leaves), len(tree.leaves)))
