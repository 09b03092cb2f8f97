"""The values worked in textbooks, from ../shared/data/textbook."""

import csv
import json

import pytest

from engine import impurity, splits
from engine.metrics import Outcomes, confusion_matrix
from tests.shared import SHARED, needs_shared

TEXTBOOK = SHARED / "data/textbook"
CASES = json.loads((TEXTBOOK / "cases.json").read_text("utf-8")) if SHARED.is_dir() else []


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

    def outcomes(self):
        if self.counts:
            return Outcomes(**self.counts)
        truth = [label == self.args["positive"] for label in self.labels]
        called = [float(score) >= self.args["score_at_least"] for score in self.column("score")]
        return confusion_matrix(truth, called).outcomes(True)


QUANTITIES = {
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
@pytest.mark.parametrize(
    "case", [c for c in CASES if c["quantity"] in QUANTITIES], ids=lambda case: case["id"]
)
def test_published_value(case):
    assert QUANTITIES[case["quantity"]](Case(case)) == pytest.approx(case["exact"], abs=1e-9)
