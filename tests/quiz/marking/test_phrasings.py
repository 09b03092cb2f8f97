"""Answers in ordinary English.

phrasings.tsv was written by models that had seen only the problems, and is model-labelled.
"""

from collections import Counter
from functools import cache
from pathlib import Path

import pytest

from quiz.exercises.catalogue import KINDS
from quiz.exercises.generate import generate
from quiz.marking.choices import Choice
from quiz.marking.formula import mark_formula
from quiz.marking.mark import mark
from quiz.problem.step_marking import Stepping


@cache
def problem(key):
    kind, level, seed = key.split("/")
    return generate(KINDS[kind], int(level), int(seed))


def marking(key, typed):
    return Stepping(problem(key)).conclude(typed)


def test_none_is_marked_backwards_and_nearly_all_right_ones_are_read():
    lines = Path(__file__).with_name("phrasings.tsv").read_text("utf-8").splitlines()
    allowed = {
        "right": {"correct", "unreadable"},
        "wrong": {"wrong", "close", "unreadable"},
        "hedged": {"unreadable"},
    }
    marked = [
        (label, marking(key, typed).verdict, typed)
        for key, label, typed in (line.split("\t") for line in lines)
    ]
    assert [each for each in marked if each[1] not in allowed[each[0]]] == []
    right = Counter(verdict for label, verdict, _ in marked if label == "right")
    assert right["correct"] >= 0.95 * right.total() > 500


# Each problem, with its answer; then what is right, what is wrong, and what cannot be marked.
CASES = [
    (
        "reduced-error/1/7037", "keep",
        "don't prune | keep the split | it should not be removed | Keep. No pruning."
        " | No, keep it | keep, as the leaf makes more errors",
        "prune it | it can't stay | replace it with a leaf",
        "keep the leaf | replace the leaf with the subtree | don't not prune | prune? no"
        " | keep, not really | keep or not | keep, the leaf is better | not only prune"
        " | no prune it | keep it as leaf | keep as pruned | prune = 0",
    ),
    (
        "pessimistic-error/3/7231", "prune",
        "prune, don't keep | I don't think we should keep it",
        "don't prune | no pruning",
        "prune is not the answer | it's not right to prune",
    ),
    (
        "best-feature/1/5873", "Capitals",
        "Capitals, because its gain is highest | Capitals (gain 0.3) | cap | Capitals beats Sender",
        "Sender, not Capitals | not Capitals but Sender",
        "anything but Capitals | Capitals is the worst | Capitals has the lowest gain"
        " | Capitals, no | Capitals (wrong) | the one after Capitals | Capitals is out"
        " | Capitals, though Sender is better | Capitals because it is best or maybe Sender"
        " | all but Capitals | against Capitals | Capitals and Sender",
    ),
    (
        "chi-square/2/7330", "no",
        "not significant | don't reject the null | it's insignificant | fail to reject",
        "not insignificant | significant",
        "no idea | no, it is significant | nearly significant | yes and no"
        " | significant only at 10% | yes, they are independent",
    ),
    ("next-step/2/11", "split on Stopover", "Stopover", "late", "leaf: Stopover | split on late"),
    ("bootstrap/1/11", "5, 8, 9", "9, 5 and 8 are left out", "5, 8", "5, 8, 9 are in the sample"),
    ("vote/2/11", "soft only", "soft", "both", "soft predicts punctual | soft as well | also soft"),
    ("vote/3/7522", "stayed", "stayed (0.45) | they stay", "paused", "not left | hasn't stayed"),
    (
        "confusion/2/8007", "4, 3, 0, 6",
        "4 TP, 3 FN, 0 FP, 6 TN | TP, FP, FN, TN = 4, 0, 3, 6 | TP-4 FN-3 FP-0 TN-6",
        "4 TP, 3 FP, 0 FN, 6 TN",
        "not TP=4 FN=3 FP=0 TN=6 | TP=4 FN=3 FP=0 TN=6 or 7 | TP 4 TP 3 FP 0 TN 6",
    ),
    (
        "threshold/2/5970", "20.5",
        "between 18 and 23 | 18-23 | 18 < t < 23 | x >= 23 | less than 23",
        "x < 18 | at most 23",
        "between 16 and 23 | not 20.5 | x != 20 | t > 18 | 20.5 or 30",
    ),
    (
        "variance-reduction/3/6358", "2.52",
        "2.52 days^2 | 2.52 square days | it falls by 2.52 | 2½",
        "2.52^2 | 2.52 squared",
        "falls to 2.52 | it goes up by 2.52 | 2.52 thousand | 2.52k | 2·52 | twice 2.52",
    ),
    (
        "imbalance/2/8494", "-0.140",
        "14% lower | worse by 0.14 | 14 points lower | minus 0.14 | -0.14, so worse than guessing",
        "14% higher | 0.14",
        "the guess is 14% higher | 0.14, worse | the guess wins by 0.14 | 14% down",
    ),
    (
        "gain/2/5", "0.156",
        "0.156 (15.6%) | 0·156 | IG = 0.156 bits | 0.16 (0.156) | 15.6 per cent"
        " | 0.156 [15.6%]",
        "0.156(2) | 0.156 percent",
        "0.156 (2) | <= 0.156 | != 0.156 | 1 - gain = 0.156 | H = 0.156 | 0.156 nats"
        " | 0.156, no wait 0.3 | 0.156, wrong | 0.156 - H(S) | 0.156 (half) | 0.156 (negative)",
    ),
]  # fmt: skip


@pytest.mark.parametrize("case", CASES, ids=lambda case: case[0])
def test_the_whole_text_is_understood_or_it_is_not_marked(case):
    key, answer, *texts = case
    assert problem(key).answer.text == answer
    expected = {
        typed: verdict
        for verdict, group in zip(("correct", "wrong", "unreadable"), texts, strict=True)
        for typed in group.split(" | ")
    }
    assert {typed: marking(key, typed).verdict for typed in expected} == expected


@pytest.mark.parametrize(
    ("key", "typed", "verdict", "mistake"),
    [
        ("gini-gain/2/5679", "0.035", "wrong", "entropy-for-gini"),  # 0.8813 − 0.8464
        ("entropy/3/5194", "1.585", "wrong", "classes-assumed-even"),  # log₂ 3
        ("feature-subset/1/7910", "0.213", "wrong", "features-replaced"),  # 1 − (12/13)³
        ("cost-complexity/3/7137", "0.044", "wrong", "middle-link"),  # (23 − 12)/50/5
        ("feature-subset/1/7910", "0.2", "close", None),  # 3/13 to one decimal
        ("feature-subset/1/7910", "0.24", "wrong", None),
        ("f1/1/2", "0.7", "wrong", None),  # the answer to one decimal, and the geometric mean
        ("imbalance/2/11", "0.035%", "wrong", None),
        ("entropy/1/11", "-8/13 log 8/13 - 5/13 log 5/13", "correct", None),
        ("entropy/3/5194", "1.56", "close", None),
        ("gini-gain/2/5679", "0.01", "wrong", None),
    ],
)
def test_the_likely_cause_is_given(key, typed, verdict, mistake):
    result = marking(key, typed)
    assert (result.verdict, result.mistake) == (verdict, mistake)


@pytest.mark.parametrize(
    ("key", "typed", "opening"),
    [
        ("threshold/2/5970", "x < 18", '"x < 18" is not right'),
        ("gain/2/5", "90%", '"90%" (0.9)'),
        ("best-feature/1/5873", "b", '"b" (Greeting)'),
    ],
)
def test_feedback_quotes_what_was_typed(key, typed, opening):
    assert marking(key, typed).message.startswith(opening)


def test_options_that_differ_only_in_case_stay_apart():
    genes = Choice(["AA", "Aa", "aa"], "Aa")
    verdicts = [mark(typed, genes).verdict for typed in ("Aa", "it is Aa", "AA", "aA")]
    assert verdicts == ["correct", "correct", "wrong", "unreadable"]


@pytest.mark.parametrize(
    ("formula", "right", "wrong", "unreadable"),
    [
        ("2x+1", "1 + 2x", "2", "2X+1"),
        ("x^2", "x*x", "2x", "y^2"),
        ("n/N", "n * N^-1", "1", "m/N"),
        ("n/N", "1/(N/n)", "N/n", "n/"),
        ("1/(1+exp(-x))", "e^x/(1+e^x)", "1/(1+e^x)", "sigmoid(x)"),
        ("x1+x2", "x₂ + x_1", "2x1", "3x"),
        ("log(n-1)", "ln(n-1)/ln(2)", "log(n)", "log(N-1)"),
        ("abs(x)", "sqrt(x^2)", "x", "|y|"),
        ("a*b", "a x b", "a+b", "A*b"),
        ("α*T", "Tα", "α+T", "a*T"),
    ],
)
def test_a_learners_own_formula(formula, right, wrong, unreadable):
    verdicts = [mark_formula(typed, formula).verdict for typed in (right, wrong, unreadable)]
    assert verdicts == ["correct", "wrong", "unreadable"]
