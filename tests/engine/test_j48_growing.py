"""A small table for each rule by which J48 grows a tree. Weka 3.6 prints the same trees.

Gains are in bits, and [3, 1] is a branch with 3 rows of class p and 1 of class q.
"""

import pytest

from engine import C45
from tests.engine.j48 import probabilities, table, unpruned

# Choosing a column


def test_a_gain_below_the_average_cannot_win():
    # A has the better ratio, 0.470/0.863 = 0.544 against 0.522/0.985 = 0.529.
    # But its gain is below the average, 0.496.
    rows = "a v q ×2, b u p ×3, b v p, b v q"
    assert unpruned(rows) == ["B = v: q (4/1)", "B = u: p (3)"]


def test_the_best_ratio_wins_among_gains_that_are_average_or_better():
    # The table above, with a poor column C that gains 0.006. The average falls to 0.332.
    rows = "a v e q ×2, b u e p ×2, b u f p, b v e p, b v f q"
    assert unpruned(rows) == ["A = a: q (2)", "A = b: p (5/1)"]


def test_a_gain_may_be_a_thousandth_below_the_average():
    # A: 0.0037/0.863 beats B: 0.0042/1, and is only 0.0003 below the average.
    rows = "a u p ×5, a u q ×5, a v p, a v q ×9, b u q ×4, b v p ×3, b v q"
    assert unpruned(rows) == ["A = a: q (20/6)", "A = b", "| B = u: q (4)", "| B = v: p (4/1)"]
    # B: 0.1092/0.650 beats A: 0.1156/0.811, but is 0.0032 below the average.
    rows = "a u q ×2, a v p, b u p ×6, b u q ×2, b v p"
    assert unpruned(rows) == ["A = a: q (3/1)", "A = b: p (9/2)"]


def test_a_gain_of_zero_counts_in_the_average():
    # Gains 0.109, 0.086 and 0 average 0.065, not 0.097. So B's ratio, 0.119, may beat A's 0.109.
    rows = "a u e p ×4, a u e q ×3, a v e q, b u e p ×3, b u f p ×2, b v e p, b v f q"
    assert unpruned(rows) == ["B = u: p (12/3)", "B = v: q (3/1)"]


def test_a_node_with_no_gain_is_a_leaf():
    # XOR: each branch of each column is [2, 2].
    assert unpruned("a u p ×2, a v q ×2, b u q ×2, b v p ×2") == ["p (8/4)"]


# Many-valued columns: those with at least 0.3 values for each row of the whole table


def test_a_many_valued_column_is_left_out_of_the_average():
    # B has 3 values for 10 rows. The average is A's own gain, and 0.610/0.971 beats 0.8/1.522.
    rows = "a u p ×4, b v p, b v q, b w q ×4"
    assert unpruned(rows) == ["A = a: p (4)", "A = b: q (6/1)"]
    # With 11 rows B counts, and A's 0.617 is below the average of 0.715.
    assert unpruned(rows + ", b w q") == ["B = u: p (4)", "B = v: p (2/1)", "B = w: q (5)"]


def test_a_many_valued_column_can_still_win():
    # The average is A's 0.049, and B gains 0.954.
    rows = "a u p ×2, a v q ×2, b u p, b v q, b w q ×2"
    assert unpruned(rows) == ["B = u: p (3)", "B = v: q (3)", "B = w: q (2)"]


def test_with_nothing_to_average_the_node_is_a_leaf():
    # A cannot split, and B is many-valued, though it would be perfect.
    assert unpruned("a u p ×2, a v q ×2, a w q ×2") == ["q (6/2)"]


def test_when_every_column_is_many_valued_none_is_left_out():
    assert unpruned("a p ×2, b q ×2, c q ×2") == ["A = a: p (2)", "A = b: q (2)", "A = c: q (2)"]


def test_a_column_does_not_become_many_valued_in_a_small_node():
    # C's 2 values are few for the table's 7 rows, though many for the 4 rows at B = v.
    rows = "a u f q ×3, a v e q ×2, a v f p ×2"
    assert unpruned(rows) == ["B = u: q (3)", "B = v", "| C = f: p (2)", "| C = e: q (2)"]


# Thresholds


def test_the_cut_is_chosen_by_gain_and_not_by_ratio():
    # After 1: gain 0.470, ratio 0.544. After 4: gain 0.522, ratio 0.529.
    assert unpruned("1 p ×2, 2 q, 4 p, 5 q ×3") == ["A <= 4: p (4/1)", "A > 4: q (3)"]


def test_a_gain_must_repay_the_choice_among_cuts():
    # [2, 1] and [2, 3] gain 0.049. One cut costs log₂(1)/8 = 0, but two cost log₂(2)/8 = 0.125.
    assert unpruned("1 p ×2, 1 q, 3 p ×2, 3 q ×3") == ["A <= 1: p (3/1)", "A > 1: q (5/2)"]
    assert unpruned("1 p ×2, 1 q, 2 p, 2 q, 3 p, 3 q ×2") == ["p (8/4)"]


def test_a_cut_that_leaves_too_few_rows_costs_nothing():
    # The cut after 0 is not allowed, so there is still only one.
    assert unpruned("0 p, 1 p, 1 q, 3 p ×2, 3 q ×3") == ["A <= 1: p (3/1)", "A > 1: q (5/2)"]


def test_cuts_between_rows_of_one_class_are_paid_for_too():
    # The best gains 0.189. Five cuts cost 0.290; the two where the class changes would cost 0.125.
    assert unpruned("1 q, 2 p, 3 p, 4 p, 5 q, 6 q, 7 p, 8 q") == ["q (8/4)"]


def test_the_penalty_is_shared_over_rows_with_gaps_too():
    # The gain of 0.127 repays log₂(2)/9 = 0.111. Over the 6 known rows it would owe 0.167.
    rows = "1 p ×2, 3 q, 5 p ×3, ? q ×3"
    assert unpruned(rows) == ["A <= 3: q (4.5/2)", "A > 3: p (4.5/1.5)"]


def test_the_penalty_lowers_the_ratio():
    # A and C both gain 0.971, and A would win the tie. It pays 1/5, but stays above the average.
    rows = "1 v f p ×2, 2 u f p, 4 u e q ×2"
    assert unpruned(rows) == ["C = f: p (3)", "C = e: q (2)"]


def test_the_penalty_counts_in_the_filter():
    # A's ratio is 0.186/0.811 and B's 0.189/1, but A's 0.311 − 0.125 is 0.0012 below the average.
    rows = "2 u q ×3, 2 v p, 4 u p, 4 v q, 5 v p ×2"
    assert unpruned(rows) == ["B = u: q (4/1)", "B = v: p (4/1)"]


def test_the_penalty_counts_in_the_average():
    # A gains 0.971 − 1/5. Against an average of 0.971 it would fail its own filter.
    assert unpruned("3 p ×2, 4 p, 5 q ×2") == ["A <= 4: p (3)", "A > 4: q (2)"]


def test_a_column_that_cannot_repay_its_penalty_is_not_averaged():
    # C gains 0.020 and owes 0.113. The average of A's 0.161 and B's 0.128 keeps B out,
    # though B has the better ratio: 0.216 against 0.164.
    rows = "a u 4 p ×2, a v 1 p ×3, a v 3 q, b v 1 q ×2, b v 2 p, b v 4 p ×2, b v 4 q ×3"
    assert unpruned(rows) == ["A = a: p (6/1)", "A = b: q (8/3)"]


def test_a_threshold_moves_down_to_a_value_from_anywhere_in_the_table():
    # At A = a the midpoint is 15. The largest value not above it is 14, from the other branch.
    rows = "a 10 p ×3, a 20 q ×3, b 14 r ×3, b 16 r ×3"
    assert unpruned(rows) == ["A = a", "| B <= 14: p (3)", "| B > 14: q (3)", "A = b: r (6)"]


def test_a_value_at_the_midpoint_is_not_lost_to_rounding():
    # In floating point, (0.1 + 0.7)/2 is a little less than 0.4.
    rows = "a 0.1 p ×3, a 0.7 q ×3, b 0.4 r ×6"
    assert unpruned(rows) == ["A = a", "| B <= 0.4: p (3)", "| B > 0.4: q (3)", "A = b: r (6)"]


def test_values_within_a_hundred_thousandth_are_not_separated():
    assert unpruned("1 p ×2, 1.000005 q ×2") == ["p (4/2)"]
    assert unpruned("1 p ×2, 1.00002 q ×2") == ["A <= 1: p (2)", "A > 1: q (2)"]


# Minimum sizes


def test_two_branches_need_the_minimum_leaf_and_others_do_not():
    assert unpruned("a p ×3, b q") == ["p (4/1)"]
    assert unpruned("a p ×2, b q ×2, c q") == ["A = a: p (2)", "A = b: q (2)", "A = c: q (1)"]


def test_both_sides_of_a_cut_need_the_minimum_leaf():
    assert unpruned("1 q, 2 p ×5") == ["p (6/1)"]
    assert unpruned("1 q, 2 p ×5", min_samples_leaf=1) == ["A <= 1: q (1)", "A > 1: p (5)"]


def test_a_node_needs_twice_the_minimum_leaf():
    assert unpruned("a p ×3, b q ×3", min_samples_leaf=3) == ["A = a: p (3)", "A = b: q (3)"]
    assert unpruned("a p ×3, b q ×2", min_samples_leaf=3) == ["p (5/2)"]


def test_a_larger_minimum_split_is_obeyed():
    # This option is scikit-learn's; Weka has none like it.
    rows = table("a p ×3, b q ×3")
    assert [C45(min_samples_split=n).fit(*rows).get_n_leaves() for n in (6, 7)] == [2, 1]


def test_each_side_needs_a_tenth_of_the_rows_per_class():
    # 0.1 × 60/2 = 3.
    assert unpruned("1 q ×2, 2 p ×58") == ["p (60/2)"]
    assert unpruned("1 q ×3, 2 p ×57") == ["A <= 1: q (3)", "A > 1: p (57)"]


def test_that_tenth_counts_declared_classes_and_known_rows():
    # 0.1 × 60/3 = 2, and 0.1 × 40/2 = 2.
    assert unpruned("1 q ×2, 2 p ×58, 2 r ×0") == ["A <= 1: q (2)", "A > 1: p (58)"]
    assert unpruned("1 q ×2, 2 p ×38, ? p ×20") == ["A <= 1: q (3/1)", "A > 1: p (57)"]


def test_that_tenth_stops_at_25_rows():
    # 0.1 × 600/2 = 30. The cap overrules even a minimum leaf, if that is below 30.
    rows, split = "1 q ×25, 2 p ×575", ["A <= 1: q (25)", "A > 1: p (575)"]
    assert unpruned(rows) == unpruned(rows, min_samples_leaf=28) == split
    assert unpruned(rows, min_samples_leaf=30) == ["p (600/25)"]
    assert unpruned("1 q ×24, 2 p ×576") == ["p (600/24)"]


# Gaps


def test_a_row_without_a_class_is_left_out():
    assert unpruned("a p ×2, b q ×2, a ? ×3") == ["A = a: p (2)", "A = b: q (2)"]


def test_a_row_with_a_gap_is_shared_like_the_known_rows():
    # 3/5 of it and 2/5 of it.
    assert unpruned("a p ×3, b q ×2, ? q") == ["A = a: p (3.6/0.6)", "A = b: q (2.4)"]


def test_a_gain_is_scaled_by_the_share_of_known_rows():
    # A gains 4/5 × 1, below the average of 0.885. Unscaled, it would push B's 0.971 below it.
    assert unpruned("a u p ×2, b v q ×2, ? u p") == ["B = u: p (3)", "B = v: q (2)"]


def test_gaps_are_one_more_branch_in_the_split_information():
    # A: 0.667/H(2, 2, 2) = 0.421 loses to C: 0.459/1. B is below the average.
    rows = "a u e q, a u f q, b u e p ×2, ? v f q ×2"
    assert unpruned(rows) == ["C = e: p (3/1)", "C = f: q (3)"]
    # The same for a threshold. A: 0.178/H(2, 2, 3) = 0.114 loses to B: 0.128/0.985 = 0.130.
    rows = "? u e p ×3, 1 v e q ×2, 2 v f p, 4 u f q"
    assert unpruned(rows) == ["B = u: p (4/1)", "B = v: q (3/1)"]


def test_a_new_row_with_a_gap_follows_every_branch():
    # 8/20 of it goes to A = a, where B = u says p. The other 12/20 reach a leaf of q.
    rows = "a u p ×4, a v q ×4, b u q ×6, b v q ×6"
    assert probabilities(rows, [None, "u"]) == pytest.approx({"p": 0.4, "q": 0.6})


# Empty branches and ties


def test_an_empty_branch_answers_as_its_parent():
    rows = "a p ×2, b q ×3, c p ×0"
    assert unpruned(rows) == ["A = a: p (2)", "A = b: q (3)", "A = c: q (0)"]
    assert probabilities(rows, ["c"]) == pytest.approx({"p": 2 / 5, "q": 3 / 5})


def test_the_first_declared_class_wins_a_tie():
    assert unpruned("a q, a p") == ["q (2/1)"]


def test_the_leftmost_column_wins_a_tie():
    assert unpruned("a u p ×2, b v q ×2") == ["A = a: p (2)", "A = b: q (2)"]


def test_the_lowest_cut_wins_a_tie_and_a_number_may_be_cut_again():
    # Both cuts make [4, 0] and [4, 4].
    rows = "1 p ×4, 2 q ×4, 3 p ×4"
    assert unpruned(rows) == ["A <= 1: p (4)", "A > 1", "| A <= 2: q (4)", "| A > 2: p (4)"]
