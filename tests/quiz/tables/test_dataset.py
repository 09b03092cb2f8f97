import re
from math import nan

import numpy as np
import pytest

from engine.encoding import UNSEEN
from quiz.errors import Refusal
from quiz.tables import dataset_from, read_table
from quiz.tables.new_rows import rows_to_classify, typed_row


def led_by(name, cells):
    return f"{name},f,y\n" + "".join(f"{cell},u,v\n" for cell in cells.split())


@pytest.mark.parametrize(
    ("name", "cells", "aside"),
    [
        ("Day", "D1 D2 D3", True),
        ("Name", "Al Bo Cy Di Ed", True),
        ("n", "1 2 3 4 5", True),
        ("", "7 2 9", True),
        ("PassengerId", "892 17 33", True),
        ("Sky", "sun rain fog snow", False),
        ("n", "1 2 3 4", False),
        ("Temperature", "40 48 60 72 80 90", False),
        ("Age", "21 22 23 24 25", False),
        ("Hours", "1 2 3 4 5", False),
        ("Income", "125K 100K 70K 120K 95K", False),
        ("Band", "<10 10-19 20-29 30-39 40+", False),
    ],
)
def test_identifiers_are_set_aside(learn, name, cells, aside):
    assert bool(learn(led_by(name, cells)).ignored) == aside


@pytest.mark.parametrize("option", [{"keep": ["day"]}, {"categorical": ["DAY"]}, {"target": "Day"}])
def test_an_identifier_that_is_asked_for_stays(option):
    assert dataset_from(read_table("tennis"), **option).ignored == []


def test_the_only_feature_stays(learn):
    assert learn(led_by("Day", "D1 D2 D3 D4 D5"), ignore=["f"]).ignored == ["f"]


@pytest.mark.parametrize(
    ("cells", "task", "classes"),
    [
        ("1 0 1.0", None, ["1", "0"]),
        ("2 4 4 2", None, ["2", "4"]),
        ("1 2 3 1", None, ["1", "2", "3"]),
        ("25 30 46 45 46", None, None),
        ("0.5 1.5 0.5 1.5", None, None),
        ("0 1 1", "regression", None),
        ("25 30", "classification", ["25", "30"]),
    ],
)
def test_a_target_of_codes_is_a_class(learn, cells, task, classes):
    assert learn(led_by("t", cells), target="t", task=task).data.classes == classes


def test_rows_without_a_target_are_left_out(learn):
    dataset = learn("x,y,Notes\na,no,\nb,?,lost\nc,yes,\n")
    assert (dataset.target, dataset.kept_rows.tolist()) == ("y", [0, 2])
    assert dataset.data.features == [("x", ["a", "c"])]
    assert "The row on line 3 has no y, and is left out." in dataset.notes


@pytest.mark.parametrize("stray", ["7O", "inf", "(70)"])
def test_a_stray_cell_is_named_unless_its_column_is_settled(learn, stray):
    text = led_by("x", f"60 {stray} 80 60 90")
    with pytest.raises(Refusal, match=f"line 3: .*'{re.escape(stray)}'"):
        learn(text)
    assert learn(text, categorical=["x"]).data.features[0].values == ["60", stray, "80", "90"]
    assert learn(text, ignore=["x"]).ignored == ["x"]


@pytest.mark.parametrize("named", ["all", "temperature, humidity"])
def test_several_columns_can_be_made_categorical(named):
    data = dataset_from(read_table("weather"), categorical=[named]).data
    assert all(feature.values for feature in data.features)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"target": "Outlok"}, "did you mean 'Outlook'"),
        ({"task": "regression"}, "regression needs numbers"),
        ({"target": "Play", "ignore": ["play"]}, "both"),
        ({"ignore": ["all"]}, "no column to learn from"),
    ],
)
def test_impossible_choices_are_refused(options, message):
    with pytest.raises(Refusal, match=message):
        dataset_from(read_table("weather"), **options)


@pytest.fixture
def weather():
    return dataset_from(read_table("weather"))


def test_new_rows_are_matched_by_name(read, weather):
    table = read("windy,HUMIDITY,Outlook,Temperature,Play\ntrue,70,RAIN,?,\n,80,Fog,60,\n")
    expected = [[2, nan, 70, 1], [UNSEEN, 60, 80, nan]]
    np.testing.assert_array_equal(rows_to_classify(table, weather), expected)
    with pytest.raises(Refusal, match="lacks the column 'Temperature'"):
        rows_to_classify(read("Outlook,Windy\nRain,True"), weather)


@pytest.mark.parametrize(
    "text",
    [
        "outlook=rain, Temperature = 70,5, windy=true",
        "Windy=True Outlook=Rain Temperature=70.5",
        "Rain, 70.5, ?, true",
        "rain 70.5 ? true",
    ],
)
def test_a_typed_row(weather, text):
    np.testing.assert_array_equal(typed_row(text, weather), [[2, 70.5, nan, 1]])


@pytest.mark.parametrize(
    "text", ["<=30, 1.0", "age=<=30, k=1", "k=1 age=<=30", "Age<=30, k=1", "k=1 age <=30"]
)
def test_typed_ranges_and_codes(learn, text):
    dataset = learn("age,k,y\n>40,0,a\n<=30,1,b", categorical=["k"])
    assert typed_row(text, dataset).tolist() == [[1, 1]]
    assert typed_row("age>40, k=1", dataset).tolist() == [[0, 1]]


@pytest.mark.parametrize(
    ("text", "message"),
    [("Humidity=high", "needs a number"), ("Wind=true", "'Windy'"), ("Rain, 70", "but has 2")],
)
def test_a_mistyped_row_is_refused(weather, text, message):
    with pytest.raises(Refusal, match=message):
        typed_row(text, weather)
