import json
import re
from collections import Counter
from html import unescape

import pytest
from markdown_it import MarkdownIt

from quiz.exercises.catalogue import KINDS, TOPICS
from quiz.marking.choices import Choice
from quiz.problem.problem import Problem
from quiz.working.steps import Working
from quiz.worksheet import answer_text

MARKED_UP = ["<b>x</b>", "*a|b*", "[c](d) &amp; ```"]


@pytest.fixture
def sheet(run, tmp_path):
    """Writes a worksheet, and gives its report and its text."""

    def write(name, *options):
        code, out, err = run("worksheet", tmp_path / name, "--json", "--force", *options)
        assert code == 0, err
        return json.loads(out), (tmp_path / name).read_text("utf-8")

    return write


def as_html(name, text):
    return MarkdownIt().enable("table").render(text) if name.endswith(".md") else text


@pytest.mark.parametrize("name", ["sheet.md", "sheet.html"])
def test_every_kind_is_set_and_then_solved(sheet, name):
    report, text = sheet(name, "--count", 3 * len(KINDS), "--seed", 1)
    assert len({(p["kind"], p["level"]) for p in report["problems"]}) == 3 * len(KINDS)
    questions, key = as_html(name, text).split("Worked key")
    for problem in report["problems"]:
        origin = "{kind}, level {level}, seed {seed}".format(**problem)
        assert origin in questions and origin in key
    assert "<table>" in questions and "Tick one" in questions
    assert key.count("Answer:") == 3 * len(KINDS)
    assert not re.search(r"<script|<link|<img|src=|href=|url\(|@import", text)


def test_a_seed_gives_one_sheet_that_covers_the_topics(sheet):
    report, text = sheet("sheet.html", "--seed", 7)
    assert text == sheet("sheet.html", "--seed", 7)[1] != sheet("sheet.html", "--seed", 8)[1]
    assert Counter(KINDS[p["kind"]].topic for p in report["problems"]) == dict.fromkeys(TOPICS, 2)


@pytest.mark.parametrize("data", [(), ("--data", "tennis")])
def test_a_printed_seed_gives_the_problem_again(sheet, run, data):
    report, text = sheet("sheet.html", "--kinds", "evaluation,gain", "--seed", 2, *data)
    for p in report["problems"]:
        _, out, _ = run(
            "problem", p["kind"], "--level", p["level"], "--seed", p["seed"], "--json", *data
        )
        again = json.loads(out)
        assert again["answer"] == p["answer"]
        assert again["prompt"].splitlines()[0] in unescape(text)


@pytest.mark.parametrize("name", ["sheet.md", "sheet.html"])
def test_text_from_a_table_stays_text(sheet, tmp_path, name):
    rows = [f"{MARKED_UP[n % 3]},{'uv'[n % 2]},<i>{n % 3 > 0}</i>" for n in range(12)]
    (tmp_path / "t.csv").write_text("\n".join(["<u>f</u>,_g_,<s>y</s>", *rows]), encoding="utf-8")
    _, text = sheet(name, "--data", tmp_path / "t.csv", "--count", 60, "--seed", 1)
    page = as_html(name, text)
    assert not re.search(r"<(i|u|s|a)[ >]|<b>x|<em>(g|a)<", page)
    assert set(MARKED_UP) <= {unescape(cell) for cell in re.findall("<td>(.*?)</td>", page)}


def test_a_table_skips_kinds_unless_they_are_named(sheet, run, tmp_path):
    report, _ = sheet("sheet.md", "--kinds", "evaluation", "--data", "tennis")
    assert report["skipped"] == ["missing-cell"] and len(report["problems"]) == 12
    code, _, err = run(
        "worksheet", tmp_path / "a.md", "--kinds", "f1,missing-cell", "--data", "tennis"
    )
    assert code == 1 and "no missing-cell problem" in err


def test_the_key_names_tied_answers():
    answer = Choice(["Sky", "Wind", "Pitch"], "Sky", tied=["Sky", "Pitch"])
    assert answer_text(Problem([], {}, Working(), answer, "", "")) == "Sky (just as right: Pitch)"


def test_a_small_table_is_not_made_to_repeat_itself(sheet):
    report, _ = sheet("sheet.md", "--kinds", "recall", "--level", 1, "--data", "tennis")
    assert len(report["problems"]) == 2


@pytest.mark.parametrize(
    ("words", "reason"),
    [
        (["a.pdf"], ".md or .html"),
        (["a.md", "--count", 501], "500"),
        (["a.md", "--count", 0], "500"),
        (["a.md", "--kinds", "entrpy"], "did you mean 'entropy'"),
        (["a.md", "--target", "y"], "--data"),
        (["old.md", "--kinds", "f1"], "--force"),
    ],
)
def test_refusals_write_nothing(run, tmp_path, words, reason):
    (tmp_path / "old.md").write_text("mine")
    code, _, err = run("worksheet", tmp_path / words[0], *words[1:])
    assert code and reason in err
    assert {path.name: path.read_text() for path in tmp_path.glob("*.*")} == {"old.md": "mine"}
