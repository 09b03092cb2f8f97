import numpy as np
import pytest
from sklearn import metrics as oracle

from engine.metrics import METRICS, confusion_matrix
from engine.roc import auc, ranked_pairs, roc_curve


@pytest.mark.parametrize("seed", range(30))
def test_class_scores_equal_scikit_learns(seed):
    random = np.random.default_rng(seed)
    truth, predicted = random.choice(list("abcde")[: 2 + seed % 4], (2, 80))
    matrix = confusion_matrix(truth, predicted)
    assert matrix.counts.tolist() == oracle.confusion_matrix(truth, predicted).tolist()
    ours = {None: matrix.per_class, "macro": matrix.macro, "weighted": matrix.weighted}
    for average, method in ours.items():
        expected = oracle.precision_recall_fscore_support(truth, predicted, average=average)
        for metric, value in zip(METRICS, expected[:3], strict=True):
            assert method(metric) == pytest.approx(value)


def test_an_average_over_an_undefined_part_is_undefined():
    matrix = confusion_matrix(list("aab"), list("aaa"))
    assert matrix.per_class("precision") == [2 / 3, None]
    assert (matrix.macro("precision"), matrix.weighted("precision")) == (None, None)
    assert matrix.macro("f1") == pytest.approx(0.4)


def test_a_class_with_no_rows_is_no_part_of_a_weighted_average():
    matrix = confusion_matrix(list("aaaa"), list("aaab"))
    assert (matrix.macro("recall"), matrix.weighted("recall")) == (None, 0.75)


@pytest.mark.parametrize("seed", range(30))
def test_roc_and_auc_equal_scikit_learns_with_ties(seed):
    random = np.random.default_rng(seed)
    truth = random.random(60) < 0.4
    scores = random.normal(truth, 1).round(seed % 3)
    fpr, tpr, thresholds = oracle.roc_curve(truth, scores, drop_intermediate=False)
    roc = roc_curve(truth, scores)
    np.testing.assert_allclose([roc.fpr, roc.tpr, roc.thresholds], [fpr, tpr, thresholds])
    assert auc(truth, scores) == pytest.approx(oracle.roc_auc_score(truth, scores))
    for threshold in (-9, scores[0], 0.55, 9):
        tn, fp, fn, tp = oracle.confusion_matrix(truth, scores >= threshold).ravel()
        assert roc.outcomes(threshold) == (tp, fp, fn, tn)


def test_pairs_by_hand():
    assert ranked_pairs([1, 1, 0, 0], [0.9, 0.6, 0.6, 0.2]) == (3, 1, 4)


def test_one_class_has_no_auc():
    assert auc([True, True], [0.1, 0.2]) is None
    assert roc_curve([True, True], [0.1, 0.2]).fpr is None


@pytest.mark.parametrize(
    ("truth", "scores"), [([1, 0], [1]), ([1, 2], [1, 2]), (["y", "n"], [1, 2]), ([1], [np.nan])]
)
def test_unusable_input_is_an_error(truth, scores):
    with pytest.raises(ValueError, match="must be"):
        auc(truth, scores)
