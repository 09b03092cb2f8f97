"""A small table for each rule by which J48 cuts a tree back. Weka 3.6 prints the same trees.

U(n, e) is the estimated errors of a leaf with n rows, e of them wrong.
"""

import numpy as np
import pytest

from engine.fast.rows_at_nodes import NO_BRANCH, Cases, divide
from engine.pessimistic import Pessimist
from tests.engine.j48 import tree, unpruned


def test_a_split_that_corrects_no_row_collapses_even_without_pruning():
    # It gains 0.191 bits, but both branches say p.
    assert unpruned("a p ×3, b p ×2, b q") == ["p (6/1)"]


def test_a_split_must_correct_a_thousandth_of_a_row():
    # Only its share of the gap tips A = b to q: 2/1000 of a row, and then 2/2500.
    assert unpruned("a p ×998, b p, b q, ? q") == ["A = a: p (999/1)", "A = b: q (2/1)"]
    assert unpruned("a p ×2498, b p, b q, ? q") == ["p (2501/2)"]


@pytest.mark.parametrize(
    ("rows", "errors", "estimate"),
    [
        (2, 0, 1),  # 2 × (1 − √0.25)
        (2, 1, 1.7915),  # 2 × Wilson's upper limit for a rate of 1.5/2, with z = 0.6745
        (2, 0.5, 1.3957),  # halfway between those two
        (1.4, 1, 1.4),  # half an error more would be over the number of rows
    ],
)
def test_estimated_errors(rows, errors, estimate):
    assert Pessimist().estimate(rows, errors) == pytest.approx(estimate, abs=1e-4)


def test_a_leaf_wins_when_it_is_within_a_tenth_of_an_error():
    # U(10, 4) = 5.560 is 0.085 above U(7, 3) + U(3, 0) = 5.475.
    rows = "a p ×3, a q ×4, b p ×3"
    assert unpruned(rows) == ["A = a: q (7/3)", "A = b: p (3)"]
    assert tree(rows) == ["p (10/4)"]
    # U(5, 2) = 3.222 is 0.178 above U(2, 0) + U(3, 1) = 3.044.
    assert tree("a q ×2, b p ×2, b q") == ["A = a: q (2)", "A = b: p (3/1)"]


def test_a_lower_confidence_prunes_more():
    # U(8, 3) against U(3, 0) + U(5, 2): 4.448 against 4.332, and at 0.1, 5.225 against 5.351.
    rows = "a q ×3, b p ×3, b q ×2"
    assert tree(rows) == ["A = a: q (3)", "A = b: p (5/2)"]
    assert tree(rows, confidence=0.1) == ["q (8/3)"]


def test_empty_leaves_add_no_estimated_errors():
    # U(5, 2) = 3.222 against U(2, 0) + U(3, 0) = 2.110.
    rows = "a p ×2, b q ×3, c p ×0, d p ×0"
    assert tree(rows) == ["A = a: p (2)", "A = b: q (3)", "A = c: q (0)", "A = d: q (0)"]


def test_the_largest_branch_is_raised_and_takes_all_the_rows():
    # Kept: U(2, 0) + 2 U(3, 1) = 5.089. A leaf: U(8, 3) = 4.448, better, and yet it loses to
    # raising B: U(5, 1) + U(3, 1) = 4.295.
    rows = "a v p ×2, b u p, b u q ×2, b v p ×2, b v q"
    assert unpruned(rows) == ["A = a: p (2)", "A = b", "| B = v: p (3/1)", "| B = u: q (3/1)"]
    assert tree(rows) == ["B = v: p (5/1)", "B = u: q (3/1)"]
    assert tree(rows, raising=False) == ["p (8/3)"]


def test_raising_wins_when_it_is_within_a_tenth_of_an_error():
    # Raised: U(3, 1) + U(6, 1) = 4.348. Kept: U(3, 0) + U(2, 0) + U(4, 1) = 4.282.
    rows = "a u p, a v p ×2, b u q ×2, b v p ×3, b v q"
    assert tree(rows) == ["B = u: q (3/1)", "B = v: p (6/1)"]


def test_a_raised_subtree_is_pruned_again():
    # The leaf, U(11, 4) = 5.618, is over 0.1 above the tree's 5.454. Raising C gives
    # U(5, 2) + U(6, 1) = 5.525, and the leaf is within 0.1 of that.
    rows = "a u e q, a u f p, a v e p ×3, a v f q ×3, b u e q, b v f q ×2"
    assert unpruned(rows) == ["A = a", "| C = e: p (4/1)", "| C = f: q (4/1)", "A = b: q (3)"]
    assert tree(rows) == ["q (11/4)"]


def test_of_two_largest_branches_the_last_is_tried():
    # Both hold 7 rows. The last is a leaf, U(14, 6) = 7.755, so the tree stays at 7.581.
    # Raising the first would give U(3, 1) + U(11, 4) = 7.663, which is within 0.1.
    rows = "a u e q, a u f p ×2, a v f q ×4, b v e p ×4, b v e q ×3"
    assert tree(rows) == ["A = a", "| B = u: p (3/1)", "| B = v: q (4)", "A = b: p (7/3)"]


def test_raising_shares_out_gaps_afresh():
    # Below A = b, 3 of 7 known rows had B = v. At the root it is 6 of 10.
    rows = "a v p ×3, b u p, b u q ×3, b v p ×2, b v q, a ? p"
    assert unpruned(rows) == ["A = a: p (4)", "A = b", "| B = v: p (3/1)", "| B = u: q (4/1)"]
    assert tree(rows) == ["B = v: p (6.6/1)", "B = u: q (4.4/1.4)"]


def test_where_no_row_has_a_value_the_shares_are_equal():
    below = divide(Cases.of(np.array([0])), np.array([NO_BRANCH]), np.array([2]), fractional=True)
    assert (below.node.tolist(), below.weight.tolist()) == ([0, 1], [0.5, 0.5])
