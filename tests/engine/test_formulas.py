import pytest

from engine.impurity import entropy, gini
from engine.metrics import Outcomes, confusion_matrix
from engine.splits import gain, gain_ratio, split_information

OUTLOOK = [[2, 3], [4, 0], [3, 2]]


def test_quinlans_weather_figures():
    assert entropy([9, 5]) == pytest.approx(0.940, abs=5e-4)
    assert gini([9, 5]) == pytest.approx(0.459, abs=5e-4)
    assert gain(OUTLOOK) == pytest.approx(0.247, abs=5e-4)
    assert split_information(OUTLOOK) == pytest.approx(1.577, abs=5e-4)
    assert gain_ratio(OUTLOOK) == pytest.approx(0.156, abs=5e-4)


def test_a_pure_or_empty_node_has_no_impurity():
    assert [str(f(counts)) for f in (entropy, gini) for counts in ([4, 0], [0, 0])] == ["0.0"] * 4


def test_zero_over_zero_is_undefined():
    never_positive = Outcomes(tp=0, fp=0, fn=3, tn=7)
    assert (never_positive.precision, never_positive.recall, never_positive.f1) == (None, 0, 0)


def test_the_matrix_has_the_truth_in_its_rows():
    matrix = confusion_matrix(list("aaabbc"), list("abbbbb"))
    assert matrix.counts.tolist() == [[1, 2, 0], [0, 2, 0], [0, 1, 0]]
    assert matrix.outcomes("b") == Outcomes(tp=2, fp=3, fn=0, tn=1)
