"""Growing a whole tree by hand."""

from dataclasses import replace
from operator import itemgetter

from engine.textbook.examples import Examples
from engine.textbook.learn import C45, CART, ID3, learn
from quiz.document.blocks import Grid
from quiz.document.numbers import fixed
from quiz.errors import Refusal
from quiz.exercises.winners import clear_winners
from quiz.marking.tree import TreeAnswer
from quiz.marking.tree_moves import explained
from quiz.marking.tree_words import place_name, title
from quiz.problem.examples import class_counts, given_rows, rows_grid
from quiz.problem.kit import Draw, Problem, Working
from quiz.problem.trees import sketch

METHODS = {
    "id3": (ID3, "information gain, one branch per value"),
    "cart": (CART, "Gini gain, two-way splits only"),
    "c45": (
        C45,
        "gain ratio, one branch per value; "
        "a number's threshold is the midpoint with the highest gain",
    ),
}


def make(draw: Draw) -> Problem:
    """Level 1 is ID3, level 2 CART, and level 3 C4.5 with a numeric column."""
    algorithm = list(METHODS)[draw.level - 1]
    method, in_short = METHODS[algorithm]
    sample = _table_to_grow(draw, algorithm)
    tree = learn(sample, method)
    draw.require(tree.question, "its rows cannot be split")
    draw.prefer(4 <= len(tree.leaves) <= 6)
    working = Working()
    for place in tree.places(sample):
        if place.node.question:
            scores = method.scores(place.examples)
            if len(scores) > 1:
                clear_winners(draw, scores)
            table = [[title(question), fixed(score)] for question, score in scores.items()]
            working.say(
                f"At {place_name(place)}",
                f"The rows here: {class_counts(place.examples)}.",
                Grid(["Split", method.score_name], table),
                explained(method, place),
            )
    working.say("The tree", sketch(tree, counted=True))
    rule = (
        "Split until a node is pure or nothing divides it, and do not prune. "
        "Any tied choice is right."
    )
    if not method.binary:
        rule += " An empty branch takes its parent's majority."
    return Problem(
        [
            f"Grow the tree for {sample.target} with {method.name} ({in_short}). {rule}",
            rows_grid(sample),
        ],
        given_rows(sample) | {"algorithm": algorithm},
        working,
        TreeAnswer(sample, tree, method),
        "At each node, look only at the rows that reach it, and take the highest "
        f"{method.score_name}.",
        "Each choice was the best at its own node; the algorithm never looks ahead or goes back.",
    )


def _table_to_grow(draw: Draw, algorithm: str) -> Examples:
    size = draw.randint(7, 9) if draw.level != 2 else draw.randint(8, 10)
    counts = draw.sizes(size, 2, 3)
    if own := draw.own:
        features = list(own.features(draw, 4 if own.values else 0))
        if algorithm != "id3" or not features:
            features += draw.sample(own.numeric, min(2, len(own.numeric)))
        if not features:
            raise Refusal("it has no column with few enough values")
        return own.sample(draw, features, size)
    if algorithm == "c45":
        sample = draw.measured(counts, draw.features(2))
    else:
        sample = draw.table(counts, draw.features(3))
    # Rows that differ only in class would end in tied leaves, which teach nothing here.
    inputs = itemgetter(*sample.columns)
    label_of = {inputs(row): row[sample.target] for row in sample.rows}
    rows = [row | {sample.target: label_of[inputs(row)]} for row in sample.rows]
    return replace(sample, rows=rows)
