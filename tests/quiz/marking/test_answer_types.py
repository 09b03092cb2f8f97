import pytest

from engine.textbook.examples import Examples
from engine.textbook.learn import ID3, learn
from quiz.marking.choices import Choice
from quiz.marking.mark import mark
from quiz.marking.numbers import Numbers
from quiz.marking.subsets import Subset
from quiz.marking.threshold import Threshold
from quiz.marking.tree import TreeAnswer

CHOICE = Choice(["Wind", "Sky", "Season"], "Sky", ["Wind"])
GROUP = Subset(["rent", "own", "none"], frozenset({"own"}), grouping=True)
CUT = Threshold([40, 48, 60, 72], 54)
MATRIX = Numbers(["TP", "FN", "FP", "TN"], (3, 1, 2, 8), places=0, columns=2)
POINT = Numbers(["FPR", "TPR"], (0.25, 0.5))
XOR = Examples(
    "y",
    ["no", "yes"],
    {"a": ["f", "t"], "b": ["f", "t"]},
    [{"a": a, "b": b, "y": "no" if a == b else "yes"} for a in "ft" for b in "ft"],
)
TREE = TreeAnswer(XOR, learn(XOR, ID3), ID3)


@pytest.mark.parametrize(
    ("answer", "right", "wrong", "unreadable"),
    [
        (
            CHOICE,
            ["sky", " WIND ", "b", "(a)", "sk", "b) Sky", "split on wind", "Best = Sky."],
            ["season", "c"],
            ["s", "", "rain", "z", "not Sky", "Season or Sky"],
        ),
        (
            GROUP,
            ["own", "{none, rent}", "rent and none", "own | rent none", "{own} vs {rent, none}"],
            ["none", "own, rent"],
            ["own rent none", "flat", "own | rent"],
        ),
        (
            CUT,
            ["54", "48", "59.9", "x <= 50", "< 60", "≥60", ">48", "(48+60)/2"],
            ["60", "47", "<48"],
            ["low"],
        ),
        (
            MATRIX,
            [
                "3 1 2 8",
                "3,1,2,8",
                "[[3, 1], [2, 8]]",
                "3 1 / 2 8",
                "tn=8 tp=3 fp=2 fn=1",
                "3,1;2,8",
            ],
            ["3 2 1 8"],
            ["3 1 2", "tp=3"],
        ),
        (
            POINT,
            [
                "(0.25, 0.5)",
                "1/4 2/4",
                "0,25; 0,5",
                "0,25 0,5",
                "TPR = 50%, FPR = 1/4",
                "1 / 4, 2 / (2+2)",
            ],
            ["0.5, 0.25"],
            ["0.25"],
        ),
        (
            TREE,
            [
                "a(f: b(f: no, t: yes), t: b(t: no, f: yes))",
                "B{T -> A(t: No; f: Yes), F -> a(f: no, t: yes)}",
            ],
            [
                "no",
                "a(f: no, t: yes)",
                "a(f: b(f: no, t: yes))",
                "a(f: b(f: no, t: yes), t: b(f: no, t: yes))",
            ],
            ["a(f: no", "c(f: no)", "a(f: no, f: yes)", "a(" * 5000],
        ),
    ],
)
def test_typed_forms(answer, right, wrong, unreadable):
    for verdict, texts in (("correct", right), ("wrong", wrong), ("unreadable", unreadable)):
        assert {text: mark(text, answer).verdict for text in texts} == dict.fromkeys(texts, verdict)


def test_equivalent_spellings_of_a_tree():
    rows = [
        {"sky": sky, "y": "go" if sky == "clear" else "stay"} for sky in ("clear", "fog", "rain")
    ]
    sample = Examples("y", ["go", "stay"], {"sky": ["clear", "fog", "rain"]}, rows)
    answer = TreeAnswer(sample, learn(sample, ID3), ID3)
    for typed in ("sky(clear: go, fog|rain: stay)", "sky(c: g, else: s)"):
        assert mark(typed, answer).verdict == "correct"
