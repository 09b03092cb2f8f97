import csv
import json

import numpy as np
import pytest

from quiz.tables import dataset_from, read_table
from tests.shared import SHARED, needs_shared

pytestmark = needs_shared
DATA = SHARED / "data"
TEXTBOOK_NUMBERS = {
    "mitchell_temperature": ["Temperature"],
    "tan_roc": ["score"],
    "tan_tax": ["Income"],
    "weather_numeric": ["temperature", "humidity"],
}


def load(source, **options):
    return dataset_from(read_table(str(source)), **options)


def numeric(dataset):
    return [feature.name for feature in dataset.data.features if feature.values is None]


@pytest.mark.parametrize(
    "path", sorted(DATA.glob("oracles/*/data.*")), ids=lambda path: path.parent.name + path.suffix
)
def test_oracle_tables(path):
    oracle = json.loads(path.with_name("oracle.json").read_text())
    columns = [column for column in oracle["columns"] if column["name"] != oracle["target"]]
    # CSV cannot say that these grades are nominal.
    coded = ["deg-malig"] if path.match("breast-cancer/*.csv") else []
    dataset = load(path, categorical=coded)
    assert (dataset.target, dataset.ignored) == (oracle["target"], [])
    assert dataset.data.X.shape == (oracle["rows"], len(columns))
    assert numeric(dataset) == [column["name"] for column in columns if column["type"] == "numeric"]
    assert np.isnan(dataset.data.X).sum(axis=0).tolist() == [c["missing"] for c in columns]
    assert (dataset.data.classes is None) == (oracle["task"] == "regression")


@pytest.mark.parametrize("path", sorted(DATA.glob("textbook/*.csv")), ids=lambda path: path.stem)
def test_textbook_tables(path):
    header, *rows = csv.reader(path.read_text().splitlines())
    dataset = load(path)
    assert dataset.ignored == (["ID"] if path.stem == "play_tennis_id" else [])
    assert dataset.data.X.shape == (len(rows), len(header) - 1 - len(dataset.ignored))
    assert numeric(dataset) == TEXTBOOK_NUMBERS.get(path.stem, [])
    assert [dataset.data.classes[code] for code in dataset.data.y] == [row[-1] for row in rows]


@pytest.mark.parametrize(
    ("name", "reference"),
    [
        ("tennis", "play_tennis"),
        ("weather", "weather_numeric"),
        ("restaurant", "restaurant"),
        ("lenses", "contact_lenses"),
        ("temperature", "mitchell_temperature"),
    ],
)
def test_bundled_tables_agree_with_the_books(name, reference):
    ours, theirs = load(name).data, load(DATA / "textbook" / f"{reference}.csv").data
    assert (ours.X.tolist(), ours.y.tolist()) == (theirs.X.tolist(), theirs.y.tolist())
