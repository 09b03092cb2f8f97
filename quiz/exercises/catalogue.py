"""Every kind of problem. This is the one place where a kind is registered.

The functions are named rather than imported, so that the first card need not wait for numpy.
"""

import random
from typing import NamedTuple

from cards.decks.note import Drill
from quiz.errors import look_up

LEVELS = (1, 2, 3)
MAX_SEED = 100_000  # of those that the tutor picks; short enough to read out
ITEM_PREFIX = "problem:"


class Kind(NamedTuple):
    name: str
    topic: str
    title: str
    card: str  # introduces the idea; the kind joins the daily session once it has been met
    function: str  # in this package

    @property
    def name_in_words(self) -> str:
        return self.title[0].upper() + self.title[1:]

    @property
    def item(self) -> str:
        """The kind's id in the schedule."""
        return ITEM_PREFIX + self.name


TOPICS = {
    "impurity": [
        ("information", "information of an event", "dt-information", "coding.information"),
        ("entropy", "entropy", "dt-entropy-formula", "impurity.entropy"),
        ("gini", "Gini impurity", "dt-gini-formula", "impurity.gini"),
        ("code-length", "fewest bits for a message", "dt-code-length", "coding.code_length"),
    ],
    "splits": [
        ("remainder", "weighted child impurity", "dt-remainder", "gains.remainder"),
        ("gain", "information gain", "dt-gain-formula", "gains.gain"),
        ("gini-gain", "Gini gain", "dt-gini-gain", "gains.gini_gain"),
        ("gain-ratio", "gain ratio", "dt-gain-ratio", "gains.gain_ratio"),
        ("best-feature", "the best feature", "dt-best-feature", "rivals.best_feature"),
        ("threshold", "the best threshold", "dt-threshold", "binary.threshold"),
        ("binary-split", "CART's best grouping", "dt-binary-split", "binary.binary_split"),
        ("id-trap", "many-valued columns", "dt-id-can-win", "rivals.id_trap"),
        ("missing-gain", "gain with gaps", "dt-missing-gain", "gains.missing_gain"),
        ("variance-reduction", "variance reduction", "dt-variance-reduction", "spread.reduction"),
    ],
    "trees": [
        ("classify", "follow a tree", "dt-classify", "following.classify"),
        ("boolean-tree", "trees and logic", "dt-tree-to-formula", "logic.boolean_tree"),
        ("next-step", "split or stop", "dt-empty-branch", "building.next_step"),
        ("build-tree", "grow a tree", "dt-unused-features", "building.build_tree"),
        ("greedy-gap", "greedy against best", "dt-greedy", "greed.greedy_gap"),
    ],
    "overfitting": [
        ("best-depth", "the best depth", "dt-best-depth", "validating.best_depth"),
        ("reduced-error", "reduced-error pruning", "dt-reduced-error", "pruning.reduced_error"),
        ("cost-complexity", "cost-complexity", "dt-cost-complexity", "costs.cost_complexity"),
        ("pessimistic-error", "pessimistic error", "dt-pessimistic-error", "doubt.pessimistic"),
        ("chi-square", "is the split significant?", "dt-chi-square", "significance.chi_square"),
        ("data-split", "sets and folds", "dt-cross-validation", "folds.data_split"),
    ],
    "ensembles": [
        ("vote", "hard and soft votes", "dt-soft-vote", "voting.vote"),
        ("bootstrap", "in or out of the sample", "dt-left-out", "sampling.bootstrap"),
        ("out-of-bag", "out-of-bag error", "dt-out-of-bag", "bags.out_of_bag"),
        ("majority-accuracy", "a majority's accuracy", "dt-majority-accuracy", "juries.majority"),
        ("feature-subset", "features on offer", "dt-feature-chance", "sampling.feature_subset"),
    ],
    "evaluation": [
        ("confusion", "the confusion matrix", "dt-false-negative", "matrices.confusion"),
        ("precision", "precision", "dt-precision", "metrics.precision"),
        ("recall", "recall", "dt-recall", "metrics.recall"),
        ("f1", "F1 score", "dt-f1", "metrics.f1"),
        ("accuracy", "accuracy", "dt-accuracy", "metrics.accuracy"),
        ("imbalance", "against always-negative", "dt-imbalance", "matrices.imbalance"),
        ("missing-cell", "a missing cell", "dt-f1-when", "matrices.missing_cell"),
        ("roc-point", "a point on the ROC curve", "dt-roc", "curves.roc_point"),
        ("auc", "area under the ROC curve", "dt-auc-pairs", "curves.auc"),
    ],
}

KINDS = {name: Kind(name, topic, *rest) for topic, kinds in TOPICS.items() for name, *rest in kinds}
DRILLS = [Drill(kind.item, kind.topic, kind.card) for kind in KINDS.values()]


def kind_named(name: str) -> Kind:
    return KINDS[look_up("kind", name, KINDS)]


def kinds_named(name: str | None) -> list[Kind]:
    """One kind, those of a topic, or all of them."""
    name = name and look_up("kind or topic", name, [*KINDS, *TOPICS])
    return [kind for kind in KINDS.values() if name in (None, kind.name, kind.topic)]


def kind_of(item: str) -> Kind | None:
    return KINDS.get(item.removeprefix(ITEM_PREFIX)) if item.startswith(ITEM_PREFIX) else None


def new_seed() -> int:
    return random.randrange(1, MAX_SEED)
