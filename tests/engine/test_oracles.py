"""The learners against what Weka, rpart and scikit-learn gave on public datasets."""

import json
import re
from functools import cache

import numpy as np
import pytest

from engine import C45, CART, Bagging, RandomForest
from quiz.tables import dataset_from, read_table
from tests.shared import SHARED, needs_shared

pytestmark = needs_shared
ORACLES = {
    path.parent.name: json.loads(path.read_text("utf-8"))
    for path in sorted(SHARED.glob("data/oracles/*/oracle.json"))
}
J48_MODES = {
    "j48_default": {},
    "j48_unpruned": {"prune": None},
    "j48_no_raising": {"raising": False},
}


def having(*keys):
    def has(value):
        for key in keys:
            value = (value or {}).get(key)
        return value

    return [name for name, oracle in ORACLES.items() if has(oracle)]


@cache
def data_of(name, form="arff"):
    oracle = ORACLES[name]
    nominal = [column["name"] for column in oracle["columns"] if column["type"] == "nominal"]
    table = read_table(str(SHARED / "data/oracles" / name / f"data.{form}"))
    return dataset_from(
        table, target=oracle["target"], categorical=nominal, task=oracle["task"]
    ).data


def depth_first(tree, node=0):
    yield node
    for child in tree.children(node):
        yield from depth_first(tree, child)


@pytest.mark.parametrize("mode", J48_MODES)
@pytest.mark.parametrize(
    ("form", "order"), [("arff", "declared_order"), ("csv", "first_appearance_order")]
)
@pytest.mark.parametrize("name", having("weka", "declared_order"))
def test_c45_is_j48(name, form, order, mode):
    weka = ORACLES[name]["weka"]
    expected = (
        weka[order][mode] if isinstance(weka.get(order), dict) else weka["declared_order"][mode]
    )
    data = data_of(name, form)
    model = C45(**J48_MODES[mode]).fit_data(data)
    tree = model.tree_
    assert (model.get_n_leaves(), len(tree.nodes())) == (expected["leaves"], expected["size"])
    predicted = [data.classes[code] for code in model.decide(data.X)]
    assert predicted == [expected["classes"][code] for code in expected["predictions"]]
    thresholds = [float(t) for t in re.findall(r" <= ([-\d.]+)", "\n".join(expected["tree"]))]
    ours = tree.tests.threshold[list(depth_first(tree))]
    assert ours[np.isfinite(ours)].tolist() == pytest.approx(thresholds, abs=1e-6)
    if shares := expected.get("probabilities_first_200_rows"):
        assert model.estimates(data.X[:200]) == pytest.approx(np.array(shares), abs=1e-7)


def assert_same_split(model, node, split):
    tree = model.tree_
    name, values = model.data_.features[tree.tests.feature[node]]
    assert name == split["feature"]
    scale = 1 / tree.impurity[node] if tree.regression else tree.weight[node]
    assert tree.gain[node] * scale == pytest.approx(split["improve"])
    if values is None:
        assert tree.tests.threshold[node] == pytest.approx(split["threshold"])
    else:
        groups = [{values[code] for code in tree.tests.codes(node, side)} for side in (0, 1)]
        assert set(split["left"]) in groups
        assert set(split["right"]) in groups


@pytest.mark.parametrize("name", having("rpart", "full"))
def test_cart_has_rparts_root_split(name):
    model = CART(max_depth=1).fit_data(data_of(name))
    assert_same_split(model, 0, ORACLES[name]["rpart"]["full"]["root_split"])


# At soybean's node of 179 rows, precip and int-discolor both improve by exactly 2872/145. We take
# the leftmost, while rounding makes rpart take the other.
@pytest.mark.parametrize("name", sorted(set(having("rpart", "defaults", "nodes")) - {"soybean"}))
def test_cart_with_rparts_defaults_has_its_leaves(name):
    """Several of these sets have gaps, so their rows must follow the same surrogates."""
    expected, data = ORACLES[name]["rpart"]["defaults"], data_of(name)
    alpha = 0.01 * expected["root_risk"] / len(data)
    tree = CART(min_samples_split=20, min_samples_leaf=7, ccp_alpha=alpha).fit_data(data).tree_
    leaves = [node["n"] for node in expected["nodes"] if "split" not in node]
    assert sorted(tree.weight[tree.leaves()]) == sorted(leaves)


@pytest.mark.parametrize("name", having("sklearn", "depth3"))
def test_cart_has_scikit_learns_trees_and_paths_where_they_are_unique(name):
    oracle, data = ORACLES[name]["sklearn"], data_of(name)
    shallow = CART(max_depth=3, risk="impurity").fit_data(data)
    if oracle["depth3"]["distinct_trees_over_20_seeds"] == 1:
        ours = shallow.tree_.impurity[list(depth_first(shallow.tree_))]
        assert ours == pytest.approx([node["impurity"] for node in oracle["depth3"]["nodes"]])
    for model, expected in (
        (shallow, "depth3"),
        (CART(risk="impurity").fit_data(data), "pruning_path"),
    ):
        if oracle[expected]["distinct_paths_over_20_seeds"] == 1:
            alphas = np.unique(np.round(oracle[expected]["ccp_alphas"], 12))
            assert model.cost_complexity_pruning_path().ccp_alphas == pytest.approx(alphas)


@needs_shared
def test_misclassification_pruning_has_rparts_path_on_iris():
    table = ORACLES["iris"]["rpart"]["full"]["cp_table"][::-1]
    path = CART().fit_data(data_of("iris")).cost_complexity_pruning_path()
    assert (path.leaves - 1).tolist() == [row["nsplit"] for row in table]
    assert path.ccp_alphas * 150 / 100 == pytest.approx([row["cp"] for row in table])


@pytest.mark.parametrize(
    ("learner", "key"), [(RandomForest, "forest_oob"), (Bagging, "bagging_oob")]
)
@pytest.mark.parametrize("name", having("sklearn", "forest_oob"))
def test_out_of_bag_scores_lie_within_the_noise(name, learner, key):
    expected, data = ORACLES[name]["sklearn"][key], data_of(name)
    score = learner(n_estimators=500, random_state=0).fit_data(data).oob_score_
    assert score == pytest.approx(expected["mean"], abs=3 * expected["sd"] + 1 / len(data))
