"""The values worked in textbooks, from ../shared/data/textbook."""

import csv
import json
from dataclasses import replace

import numpy as np
import pytest

from engine import CART, ID3, impurity, splits
from engine.encoding import encode
from engine.fast.flat_tree import majority
from engine.metrics import Outcomes, confusion_matrix
from engine.pessimistic import binomial_limit, upper_limit
from engine.roc import auc
from tests.shared import SHARED, needs_shared

TEXTBOOK = SHARED / "data/textbook"
CASES = json.loads((TEXTBOOK / "cases.json").read_text("utf-8")) if SHARED.is_dir() else []


def number_or_text(cell):
    return float(cell) if cell.replace(".", "", 1).isdigit() else cell


class Case:
    def __init__(self, case):
        self.counts, self.args = case.get("counts"), case.get("args", {})
        if "file" in case:
            rows = csv.DictReader((TEXTBOOK / case["file"]).read_text("utf-8").splitlines())
            self.rows = [row for row in rows if self.args.get("where", {}).items() <= row.items()]
            self.labels = [row.pop(case["target"]) for row in self.rows]

    def column(self, name):
        return [row[name] for row in self.rows]

    def node(self):
        return self.counts or [self.labels.count(label) for label in set(self.labels)]

    def branches(self):
        if self.counts:
            return self.counts
        sides = self.column(self.args["feature"])
        if "threshold" in self.args:
            sides = [float(value) <= self.args["threshold"] for value in sides]
        elif "subset" in self.args:
            sides = [value in self.args["subset"] for value in sides]
        pairs = list(zip(sides, self.labels, strict=True))
        return [[pairs.count((side, label)) for label in set(self.labels)] for side in set(sides)]

    def data(self, names):
        rows = [{name: number_or_text(row[name]) for name in names} for row in self.rows]
        return encode(rows, self.labels)

    def root(self, learner):
        """The test, and the weighted impurity after it, when only one feature may be used."""
        tree = learner.fit_data(self.data([self.args["feature"]])).grown_
        return tree.tests.threshold[0], tree.impurity[0] - tree.gain[0]

    def root_feature(self):
        criterion = {"gain": "entropy", "gini_gain": "gini"}.get(
            self.args["criterion"], self.args["criterion"]
        )
        model = ID3(criterion=criterion).fit_data(self.data(self.rows[0]))
        return model.data_.features[model.tree_.tests.feature[0]].name

    def tree(self):
        """The book's tie-breaks are had by putting its preferred columns and class first."""
        data = self.data(dict.fromkeys([*self.args.get("tie_preference", []), *self.rows[0]]))
        if self.args.get("label_tie_preference") == data.classes[1]:
            data = replace(data, y=1 - data.y, classes=data.classes[::-1])
        tree = ID3().fit_data(data).tree_
        labels = majority(tree.predictions())

        def below(node):
            if tree.is_leaf(node):
                return data.classes[labels[node]]
            name, values = data.features[tree.tests.feature[node]]
            return {name: dict(zip(values, map(below, tree.children(node)), strict=True))}

        return below(0)

    def pessimistic_error(self):
        leaves, args = self.counts["leaves_errors_n"], self.args
        errors = sum(
            n
            * (
                upper_limit(e / n, n, args["z"])
                if "z" in args
                else binomial_limit(e, n, args["cf"])
            )
            for e, n in leaves
        )
        return errors if args.get("as") == "count" else errors / sum(n for _, n in leaves)

    def auc(self):
        truth = np.array(self.labels) == self.args["positive"]
        return auc(truth, np.array(self.column("score"), float))

    def outcomes(self):
        if self.counts:
            return Outcomes(**self.counts)
        truth = [label == self.args["positive"] for label in self.labels]
        called = [float(score) >= self.args["score_at_least"] for score in self.column("score")]
        return confusion_matrix(truth, called).outcomes(True)


QUANTITIES = {
    "root_feature": Case.root_feature,
    "tree": Case.tree,
    "pessimistic_error": Case.pessimistic_error,
    "auc": Case.auc,
    "best_threshold": lambda case: case.root(CART(criterion=case.args["criterion"]))[0],
    "best_binary_gini": lambda case: case.root(CART())[1],
    "entropy": lambda case: impurity.entropy(case.node()),
    "gini": lambda case: impurity.gini(case.node()),
    "gain": lambda case: splits.gain(case.branches()),
    "gini_gain": lambda case: splits.gain(case.branches(), impurity.gini),
    "weighted_entropy": lambda case: splits.remainder(case.branches()),
    "weighted_gini": lambda case: splits.remainder(case.branches(), impurity.gini),
    "split_info": lambda case: splits.split_information(case.branches()),
    "gain_ratio": lambda case: splits.gain_ratio(case.branches()),
    "precision": lambda case: case.outcomes().precision,
    "recall": lambda case: case.outcomes().recall,
    "specificity": lambda case: case.outcomes().specificity,
    "accuracy": lambda case: case.outcomes().accuracy,
    "f1": lambda case: case.outcomes().f1,
    "fpr": lambda case: case.outcomes().false_positive_rate,
}


@needs_shared
@pytest.mark.parametrize("case", CASES, ids=lambda case: case["id"])
def test_published_value(case):
    exact = case["exact"]
    expected = exact if isinstance(exact, str | dict) else pytest.approx(exact, abs=1e-9)
    assert QUANTITIES[case["quantity"]](Case(case)) == expected
