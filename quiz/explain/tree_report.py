"""Everything that `solve` says about a fitted model, for people."""

from collections.abc import Iterator
from itertools import islice

import numpy as np
from rich.text import Text

from engine.arrays import Array
from engine.ensembles import Bagging, RandomForest
from engine.estimators.base import Estimator
from engine.estimators.tree_learner import TreeLearner
from engine.fast.flat_tree import majority
from quiz.document.blocks import Block, Grid, Heading
from quiz.document.numbers import counted, fixed, readable
from quiz.explain.labels import Named
from quiz.explain.node import NodeWorking
from quiz.explain.pruning import pruning_blocks
from quiz.render.terminal import bar, lay_out

MAX_NODES = 45
MAX_SPLITS = 8  # a tree with more shows the working at its first few
FIRST_SPLITS = 2
MAX_RULES = 20
MAX_CLASSIFIED = 50


def tree_report(
    model: TreeLearner, target: str, width: int, *, everything: bool
) -> Iterator[list[Text]]:
    """One section at a time."""
    named, tree, grown = Named(model), model.tree_, Named(model, model.grown_)
    leaves, size = len(tree.leaves()), len(tree.nodes())
    title = (
        "The tree: "
        f"{counted(leaves, 'leaf', 'leaves')}, {counted(size, 'node')}, depth {tree.depth}"
    )
    sketch = named.sketch(None if everything else MAX_NODES)
    yield lay_out([Heading(title), sketch], width)

    nodes = grown.tree.nodes()
    splits = nodes[grown.tree.tests.width[nodes] > 0].tolist() or [0]
    shown = splits if everything or len(splits) <= MAX_SPLITS else splits[:FIRST_SPLITS]
    for node in shown:
        working = NodeWorking(model, node, everything=everything, named=grown).lines(width)
        yield [*lay_out([Heading(f"At {grown.place(node)}")], width), Text(), *working]
    if len(shown) < len(splits):
        yield lay_out(
            [
                f"--all shows the other {len(splits) - len(shown):,} splits, and everything "
                "else in full."
            ],
            width,
        )
    if blocks := pruning_blocks(model, everything=everything):
        yield lay_out(blocks, width)

    rules = [
        f"• {'If ' + ' and '.join(conditions) + ', then' if conditions else 'Always'} "
        f"{target} = {named.label(leaf)} ({named.note(leaf)})"
        for conditions, leaf in islice(named.rules(), None if everything else MAX_RULES)
    ]
    rules += [f"… and {leaves - len(rules):,} more."] if leaves > len(rules) else []
    yield lay_out([Heading("As rules"), "\n".join(rules)], width)


def ensemble_report(model: Bagging, width: int, *, everything: bool) -> Iterator[list[Text]]:
    features = model.data_.features
    leaves = sum(len(forest.leaves()) for forest in model.forests_) / model.n_estimators
    left_out = 1 - sum(int(bag.sum()) for bag in model.in_bag_) / model.n_estimators / len(
        model.data_
    )
    text = (
        f"{counted(model.n_estimators, 'tree')} of {readable(leaves, 3)} leaves on "
        "average, from seed "
        f"{model.random_state}. Each grew on rows drawn with replacement, which left out "
        f"{fixed(left_out)} of them. "
    )
    if isinstance(model, RandomForest):
        text += (
            f"Each {model.draw} was offered {model.features_offered()} of the "
            f"{len(features)} features. "
        )
    if model.data_.classes is None:
        text += "Their predictions are averaged."
    else:
        text += (
            "Each casts one vote."
            if model.voting == "hard"
            else "Their class shares are averaged (a soft vote)."
        )
    importance = model.feature_importances_
    order = (-importance).argsort(kind="stable")[: None if everything else MAX_RULES]
    rows = [
        [features[n].name, fixed(importance[n]), bar(importance[n], 24).plain.rstrip("─")]
        for n in order
    ]
    caution = (
        "Importance is each feature's share of the impurity removed. "
        "It favours features with many values."
    )
    yield lay_out(
        [Heading("The ensemble"), text, Grid(["Feature", "importance", ""], rows), caution], width
    )


def classified_blocks(model: Estimator, X: Array, *, everything: bool) -> list[Block]:
    classes, estimates = model.data_.classes, model.estimates(X)
    blocks: list[Block] = [Heading("New rows")]
    for number, estimate in enumerate(estimates[: None if everything else MAX_CLASSIFIED]):
        if classes is None:
            verdict = readable(estimate[0], 6)
        else:
            shares = ", ".join(
                f"{c} {fixed(p)}" for c, p in zip(classes, estimate, strict=True) if p
            )
            verdict = f"{classes[int(majority(estimate))]} ({shares})"
        paths = _paths(model, X[number]) if isinstance(model, TreeLearner) else []
        blocks.append("\n".join([f"Row {number + 1}: {verdict}", *paths]))
    return blocks + ([f"… and {len(X) + 1 - len(blocks):,} more."] if len(blocks) <= len(X) else [])


def _paths(model: TreeLearner, row: Array) -> list[str]:
    named, row = Named(model), model.recode(row[None])[0]
    (ends,) = model.arrivals(row[None])
    paths = []
    for end, weight in zip(ends.node.tolist(), ends.weight.tolist(), strict=True):
        steps = []
        for node, branch in named.steps(end):
            value = row[named.tree.tests.feature[node]]
            assumed = named.tree.tests.branch(np.array([node]), np.array([value]))[0] != branch
            steps.append(named.condition(node, branch) + (" (assumed)" if assumed else ""))
        if not named.tree.is_leaf(end):
            steps.append(f"{named.feature(end)} has a new value, so this node's majority decides")
        share = f" (weight {fixed(weight)})" if weight < 1 else ""
        paths.append(f"  {' → '.join([*steps, named.label(end)])}{share}")
    return paths
