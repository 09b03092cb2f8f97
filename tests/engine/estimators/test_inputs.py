"""Tables as library users hand them over, and the limits on what fits."""

import pickle

import numpy as np
import pytest
from sklearn.model_selection import GridSearchCV, cross_val_score
from sklearn.pipeline import make_pipeline

from engine import C45, CART, ID3, RandomForest

X = np.arange(40.0)[:, None]
HALVES = np.arange(40) // 20


def test_a_target_may_be_a_one_column_table():
    with pytest.warns(UserWarning, match="column"):
        assert CART().fit(X, HALVES[:, None]).score(X, HALVES[:, None]) == 1


def test_a_key_missing_from_the_first_row_is_a_gap():
    model = CART().fit([{"a": 1}, {"a": 1, "b": 2}, {"a": 1, "b": 8}], list("ppq"))
    assert model.predict([{"a": 1, "b": 9}]).tolist() == ["q"]


def test_many_whole_numbers_are_a_quantity_unless_told_otherwise():
    prices = 1000 + 50 * np.arange(40)
    with pytest.warns(UserWarning, match="give task"):
        assert CART(max_depth=0).fit(X, prices).predict([[0]]).tolist() == [1975]
    with pytest.warns(UserWarning, match="give task"):
        assert RandomForest(n_estimators=2).fit(X, prices).data_.classes is None
    for model in (CART(task="classification"), C45()):
        assert len(model.fit(X, prices).classes_) == 40
    assert len(CART().fit(X.repeat(10, axis=0), prices.repeat(10)).classes_) == 40


@pytest.mark.parametrize("learner", [ID3, C45, CART, RandomForest])
def test_learners_work_inside_scikit_learn_and_can_be_pickled(learner):
    apart = X + 100 * HALVES[:, None]
    apart[:20] = 0
    assert cross_val_score(learner(), apart, HALVES, cv=2, scoring="roc_auc").tolist() == [1, 1]
    search = GridSearchCV(learner(), {"max_depth": [0, 1]}, cv=2).fit(apart, HALVES)
    assert search.best_params_ == {"max_depth": 1}
    copy = pickle.loads(pickle.dumps(make_pipeline(learner()).fit(apart, HALVES)))
    assert copy.score(apart, HALVES) == 1


@pytest.mark.parametrize("scale", [1e-200, 1e200])
def test_targets_whose_squares_do_not_fit_a_float_are_refused(scale):
    with pytest.raises(ValueError, match="rescale"):
        CART(task="regression").fit(X, X[:, 0] * scale)


def test_models_too_large_for_memory_are_refused():
    chance = np.random.default_rng(0)
    with pytest.raises(ValueError, match="nodes"):
        ID3().fit(chance.integers(3000, size=(9000, 2)).astype(str), chance.integers(2, size=9000))
    with pytest.raises(ValueError, match="rows × classes"):
        CART().fit(np.zeros((30_000, 1)), np.arange(30_000) % 1000)
    with pytest.raises(ValueError, match="memory"):
        RandomForest(n_estimators=1000).fit(chance.random((2000, 1)), np.arange(2000) % 400)
