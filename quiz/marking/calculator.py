"""The answer box's calculator: reads a sum as people write it, and says how it read it."""

import math
import re
from collections.abc import Mapping
from functools import cache, lru_cache
from typing import NamedTuple

from lark import Lark, Token, Tree, UnexpectedInput, v_args
from lark.exceptions import UnexpectedCharacters, VisitError
from lark.visitors import Transformer_NonRecursive

from cards.files import printable
from quiz.marking.verdict import Unreadable

MAX_LENGTH = 2000

# A product without a sign binds like one with it, so 9/14 log(9/14) is (9/14)·log(9/14).
GRAMMAR = r"""
?sum: product | sum "+" product -> add | sum "-" product -> subtract
?product: signed | product "*" signed -> multiply | product "/" signed -> divide
        | product power -> multiply
?signed: power | "-" signed -> negate | "+" signed
?power: atom | atom "^" signed -> power
?atom: NUMBER -> number | NAME -> name | STEP -> name | "(" sum ")" | atom "%" -> percent
     | FUNCTION "(" sum ")" -> call | FUNCTION NUMBER -> call | FUNCTION NAME -> call
     | FUNCTION STEP -> call
FUNCTION.2: /log_\d+|log(2|10)(?![\d.,])|log\d+(?= *\()|log|ln|sqrt/
NUMBER: /(\d+([.,]\d*)?|[.,]\d+)(e[+-]?\d+)?/
NAME: /[tf][pn]|[a-z]/
STEP: /#\d+/
%ignore " "
"""

SIGNS = str.maketrans("−–—‐×·∙⋅∗÷⁄∕[{]}≈", "----*****///(())=")
LOWERED = str.maketrans("₀₁₂₃₄₅₆₇₈₉", "0123456789")
RAISED = str.maketrans("⁰¹²³⁴⁵⁶⁷⁸⁹⁻", "0123456789-")
SUBSCRIPT = {digit: lowered for lowered, digit in LOWERED.items()}
SPELLINGS = {
    r"^~|(?<=[\w)])\.$": "",
    r" ?per ?cent$": "%",
    r"\*\*": "^",
    r"√": "sqrt",
    r"(?<![a-z])x(?![a-z])|x(?=log|ln)": "*",
    r"log ?_ ?\((\d+)\)": r"log_\1 ",
    r"log (2|10) ?\(": r"log_\1(",
    r"\\(?=log|ln)": "",
    r"½": "(1/2)",
    r"¼": "(1/4)",
    r"¾": "(3/4)",
}
DOUBTFUL = {
    r"(?<![\w.,])[\d.,]+ [\d.,]|[.,]\d*[.,]": "two numbers stand side by side",
    r"(log_\d+|log2|log10|log|ln) ?[\d.,]+(?<!log2)(?<!log10) ?/ ?\d": (
        "put brackets round what the log applies to"
    ),
    r"log ?\((?!0,)[^()]*, ?(2|10)\)": "write the base first, as in log2(8)",
}

SUM, PRODUCT, POWER, ATOM = range(4)


class Reading(NamedTuple):
    value: float
    text: str
    binding: int = ATOM

    def within(self, binding: int) -> str:
        return self.text if self.binding >= binding else f"({self.text})"


def calculate(typed: str, names: Mapping[str, float] | None = None) -> Reading:
    """The value of a sum. `names` holds any letters or earlier steps (#1) that it may use."""
    try:
        reading = _Evaluate(names or {}).transform(_parse(typed))
        _finite(reading)
    except VisitError as error:
        raise Unreadable(_why(error.orig_exc)) from None
    return reading


@cache
def parser() -> Lark:
    return Lark(GRAMMAR, start="sum", parser="lalr")


@lru_cache(maxsize=4096)
def _parse(typed: str) -> Tree[Token]:
    if len(typed) > MAX_LENGTH:
        raise Unreadable(f"that is longer than {MAX_LENGTH:,} characters")
    text = _plain(typed)
    if not text:
        raise Unreadable("type a number or a sum")
    for pattern, reason in DOUBTFUL.items():
        if re.search(pattern, text):
            raise Unreadable(reason)
    try:
        return parser().parse(text)
    except UnexpectedCharacters as error:
        raise Unreadable(f"'{error.char}' has no meaning in a sum") from None
    except UnexpectedInput:
        unbalanced = text.count("(") != text.count(")")
        raise Unreadable(
            "the brackets do not match" if unbalanced else "the sum is incomplete"
        ) from None


def _plain(typed: str) -> str:
    """One spelling for each sign. Of `H = sum = result`, the last part is the answer."""
    text = " ".join(printable(typed).lower().translate(SIGNS).split())
    text = text.rstrip("= ").rpartition("=")[2].strip()
    text = re.sub("[₀-₉]+", lambda digits: f"_{digits[0].translate(LOWERED)} ", text)
    text = re.sub("[⁰¹²³⁴-⁹⁻]+", lambda digits: f"^({digits[0].translate(RAISED)})", text)
    for pattern, spelling in SPELLINGS.items():
        text = re.sub(pattern, spelling, text)
    return text


def _why(error: BaseException) -> str:
    match error:
        case Unreadable():
            return str(error)
        case ZeroDivisionError():
            return "that divides by zero"
        case OverflowError():
            return "that number is too large"
    return "that has no real value"


def _finite(reading: Reading) -> float:
    if reading.value == -math.inf and "log" in reading.text.replace("ln", "log"):
        raise Unreadable("the log of 0 is undefined")
    if not math.isfinite(reading.value):
        raise Unreadable("that number is too large")
    return reading.value


@v_args(inline=True)
class _Evaluate(Transformer_NonRecursive[Token, Reading]):
    def __init__(self, names: Mapping[str, float]) -> None:
        super().__init__(visit_tokens=False)
        self.names = {name.lower(): (name, value) for name, value in names.items()}

    def number(self, digits: Token) -> Reading:
        text = re.sub(r"^\.", "0.", digits.replace(",", ".")).removesuffix(".")
        return Reading(float(text), text)

    def name(self, token: Token) -> Reading:
        if token in self.names:
            name, value = self.names[token]
            return Reading(value, name)
        if token.type == "STEP":
            raise Unreadable(f"there is no earlier step {token}")
        letters = ", ".join(name for name, _ in self.names.values() if name.isalpha())
        raise Unreadable(
            f"use the letters {letters}" if letters else "that is not a number or a sum"
        )

    def percent(self, inner: Reading) -> Reading:
        return Reading(_finite(inner) / 100, f"{inner.within(ATOM)}%")

    def negate(self, inner: Reading) -> Reading:
        value = inner.value if math.isinf(inner.value) else -inner.value
        return Reading(value, f"−{inner.within(PRODUCT)}", PRODUCT)

    def add(self, left: Reading, right: Reading) -> Reading:
        return Reading(
            _finite(left) + _finite(right), f"{left.text} + {right.within(PRODUCT)}", SUM
        )

    def subtract(self, left: Reading, right: Reading) -> Reading:
        return Reading(
            _finite(left) - _finite(right), f"{left.text} − {right.within(PRODUCT)}", SUM
        )

    def multiply(self, left: Reading, right: Reading) -> Reading:
        # Entropy takes 0 log 0 as 0, and learners write that term out.
        vanishes = {left.value, right.value} == {0, -math.inf}
        value = 0.0 if vanishes else _finite(left) * _finite(right)
        sign = "−" if left.binding == PRODUCT and left.text.startswith("−") else ""
        first = left.text.removeprefix(sign) if left.binding == PRODUCT else left.within(PRODUCT)
        if re.fullmatch(r"[\d.]+/[\d.]+", first):
            first = f"({first})"
        return Reading(value, f"{sign}{first}·{right.within(POWER)}", PRODUCT)

    def divide(self, left: Reading, right: Reading) -> Reading:
        text = f"{left.within(PRODUCT)}/{right.within(POWER)}"
        return Reading(_finite(left) / _finite(right), text, PRODUCT)

    def power(self, base: Reading, exponent: Reading) -> Reading:
        value = math.pow(_finite(base), _finite(exponent))
        return Reading(value, f"{base.within(ATOM)}^{exponent.within(ATOM)}", POWER)

    def call(self, function: Token, inner: Reading | Token) -> Reading:
        if isinstance(inner, Token):
            inner = self.number(inner) if inner.type == "NUMBER" else self.name(inner)
        x = _finite(inner)
        if function == "sqrt":
            return Reading(math.sqrt(x), f"√({inner.text})")
        if x < 0:
            raise Unreadable("a negative number has no log")
        digits = function.lstrip("logn_") or "2"
        base = math.e if function == "ln" else int(digits)
        name = "ln" if function == "ln" else "log" + digits.translate(SUBSCRIPT)
        return Reading(math.log2(x) / math.log2(base) if x else -math.inf, f"{name}({inner.text})")
