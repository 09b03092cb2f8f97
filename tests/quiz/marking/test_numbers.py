import math

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cards.memory import Rating
from quiz.document.numbers import fixed
from quiz.exercises.catalogue import KINDS
from quiz.exercises.generate import generate
from quiz.marking.calculator import calculate
from quiz.marking.mark import mark
from quiz.marking.mistakes import Mistake
from quiz.marking.number import Number
from quiz.study.attempt import Attempt

MITCHELL = Number(0.940286)  # the entropy of 9 and 5


@pytest.mark.parametrize(
    "typed",
    [
        *[".94", "0,94", "0,940", "94%", "94 %", "47/50", "9.4e-1", "940*10^-3", "9.4×10⁻¹"],
        *[
            "0.94 bits",
            "about 0.94.",
            "47 out of 50",
            "47 of 50",
            "1/2 of 1.88",
            "50% of 1.88",
            "1,49/1,585",
            "entropy is 0.94 bits per symbol",
            "94 percent",
            "H = 0.94",
            "≈0.94",
            "0.9402859586706311",
            " 0.94 ",
            "+0.94",
            "1 − 0.06",
        ],
        "-(9/14)log2(9/14)-(5/14)log2(5/14)",
        "−(9/14) log₂(9/14) − (5/14) log₂(5/14) = 0.940",
        "-9/14log(9/14)-5/14 x log(5/14)",
        "-[9/14*LOG_2(9/14) + 5/14*log 2 (5/14)]",
        "-(0.643 ln 0.643 + 0.357 ln 0.357)/ln2",
        "-0,643·log₂0,643 - 0,357·log2 0,357",
        "(9/14)log10(14/9)/log10(2) + (5/14)log(14/5)/log(2) - (0/14)log2(0/14)",
    ],
)
def test_every_way_of_typing_a_right_answer(typed):
    assert mark(typed, MITCHELL).verdict == "correct"


@pytest.mark.parametrize(
    ("typed", "value"),
    [("2^3", 8), ("-2^2", -4), ("2^3^2", 512), ("1-(3/4)²-(1/4)²", 0.375), ("8/2/2", 2), ("√9", 3),
     ("2(3+4)", 14), ("1-2+3", 2), ("log8", 3), ("log3(9)", 2), ("2*-3", -6), ("-(1-3)2", 4)],
)  # fmt: skip
def test_arithmetic_and_its_echo(typed, value):
    assert calculate(typed).value == pytest.approx(value)
    assert calculate(calculate(typed).text).value == pytest.approx(value)


@pytest.mark.parametrize(
    "typed",
    ["", "9^9^9", "1/0", "log(0)", "-log(0)", "1/log(0)", "nan", "inf", "1e999", "(" * 10_000,
     "banana", "940/1,000",
     "not 0.94",
     "0.9 4", "1..2", "1+", "(-8)^0.5", "log(-1)", "log(8,2)",
     "log2 9/14", "log1(5)", "#1", "0^-1"],
)  # fmt: skip
def test_nonsense_is_unreadable_with_a_short_reason(typed):
    marking = mark(typed, MITCHELL)
    assert marking.verdict == "unreadable"
    assert len(marking.message) < 80


@given(st.text("0123456789.,+-*/^()% logn₂²√e=x#", max_size=25))
def test_any_text_gets_a_verdict_and_its_echo_means_the_same(typed):
    if echo := mark(typed, MITCHELL).read_as:
        meant = calculate(echo.partition(" = ")[0]).value
        assert math.isclose(meant, MITCHELL.read(typed).value, rel_tol=1e-5, abs_tol=1e-6)


@pytest.mark.parametrize(
    ("typed", "verdict"),
    [("0.505", "correct"), ("0.495", "correct"), ("0.506", "wrong"), ("-0.5", "wrong")],
)  # fmt: skip
def test_the_edges_of_the_tolerance(typed, verdict):
    assert mark(typed, Number(0.5)).verdict == verdict


def test_counts_are_exact_and_may_have_thousands():
    verdicts = [mark(typed, Number(1200, 0)).verdict for typed in ("1,200", "1 200", "1201", "1.2")]
    assert verdicts == ["correct", "correct", "wrong", "wrong"]
    assert mark("1,585", Number(math.log2(3))).verdict == "correct"


def test_a_bare_log_is_echoed_as_base_two():
    assert mark("1/2log(4)", MITCHELL).read_as == "(1/2)·log₂(4) = 1"


def test_a_known_mistake_is_named_without_the_answer():
    marking = mark("0.652", MITCHELL, [Mistake("natural-log", 0.651757)])
    assert (marking.verdict, marking.mistake) == ("wrong", "natural-log")
    assert "0.94" not in marking.message


def test_printed_numbers():
    assert [fixed(x) for x in (0.3125, -0.0, -1e-7, 2.0, 0.2465, 1e22)] == [
        "0.313", "0", "0.000", "2", "0.247", "1" + "0" * 22,
    ]  # fmt: skip


@pytest.mark.parametrize(
    ("before", "rating"),
    [([], Rating.Good), (["?", "near"], Rating.Good), (["7", "7"], Rating.Hard),
     (["near", "1.56"], Rating.Hard), (["7", "8"], Rating.Again)],
)  # fmt: skip
def test_the_grade_follows_the_attempt(before, rating):
    attempt = Attempt(generate(KINDS["entropy"], 3, 5194))  # 7, 5 and 7 rows: 1.568 bits
    for typed in [*before, "1.568"]:
        attempt.submit(typed.replace("near", "1.6"))
    assert attempt.rating == rating
