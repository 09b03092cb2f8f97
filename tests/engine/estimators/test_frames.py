"""The column types of pandas."""

from datetime import date
from decimal import Decimal

import numpy as np
import pytest

from engine import CART
from tests.engine.estimators.test_inputs import HALVES, X

pd = pytest.importorskip("pandas")
DAYS = np.array([1, 2, 3, 11, 12, 13, 4, 10])  # six to learn from, and two new ones
DATES = pd.Timestamp("2020-01-01") + pd.to_timedelta(DAYS, unit="D")


@pytest.mark.parametrize("beside", [{}, {"other": "same"}])
@pytest.mark.parametrize(
    "column",
    [
        DATES,
        DATES.tz_localize("UTC"),
        pd.to_timedelta(DAYS, unit="D"),
        [date(2020, 1, day) for day in DAYS],
        [Decimal(int(day)) for day in DAYS],
        pd.array(DAYS, "Int64"),
    ],
)
def test_ordered_columns_are_cut_at_thresholds(column, beside):
    frame = pd.DataFrame({"when": column, **beside})
    frame.loc[0, "when"] = None
    model = CART().fit(frame[:6], list("pppqqq"))
    assert model.predict(frame[6:]).tolist() == ["p", "q"]


@pytest.mark.parametrize("dtype", ["boolean", "string", "Float64", "category"])
def test_rows_without_a_target_are_not_scored(dtype):
    y = pd.Series([None, *HALVES[1:]], dtype="Int64").astype(dtype)
    assert CART().fit(X, y).score(X, y) == 1


def test_declared_categories_are_classes_however_many():
    assert len(CART().fit(X, pd.Categorical(range(40))).classes_) == 40
