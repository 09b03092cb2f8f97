"""Pieces of a formula, and the brackets they need once they stand on one line."""

import re
from typing import Literal, NamedTuple

from cards.markup.latex_tokens import Unconvertible

# A "separator" binds more loosely than a fraction, and a "product" as tightly.
Kind = Literal["symbol", "separator", "product", "function", "fraction", "root", "gap"]
OPENING, CLOSING = tuple("([{⟨⌊⌈"), tuple(")]}⟩⌋⌉")


class Term(NamedTuple):
    text: str
    kind: Kind = "symbol"
    scripts: str = ""  # which of ^ and _ it already carries


def visible(terms: list[Term]) -> list[Term]:
    return [term for term in terms if term.kind != "gap"]


def outermost(terms: list[Term]) -> list[Term]:
    """The terms outside all brackets; the closing bracket stands for what it encloses."""
    terms = visible(terms)
    bars = [index for index, term in enumerate(terms) if term.text[:1] in ("|", "‖")]
    last = len(terms) - 1
    if last > 1 and bars == [0, last]:
        return terms[-1:]
    depth, outside = 0, []
    for term in terms:
        depth += (term.text in OPENING) - _closes(term)
        if depth < 0:
            return terms
        if depth == 0:
            outside.append(term)
    return terms if depth else outside


def unit(terms: list[Term], *, bare: bool = False) -> str:
    """As one operand. Where it must be `bare`, even a power or a root is bracketed."""
    match outermost(terms):
        case [Term(kind="symbol" | "root")] if not bare:
            return line(terms)
        case [Term(kind="symbol", scripts=scripts)] if "^" not in scripts:
            return line(terms)
    return f"({line(terms)})"


def fraction(above: list[Term], below: list[Term]) -> Term:
    if not (visible(above) and visible(below)):
        raise Unconvertible
    is_product = all(term.kind == "symbol" for term in outermost(above))
    return Term(f"{line(above) if is_product else f'({line(above)})'}/{unit(below)}", "fraction")


def line(terms: list[Term]) -> str:
    edge = Term("", "separator")
    shown = [edge, *visible(terms), edge]
    text, index = "", 0
    for term in terms:
        if term.kind == "gap":
            text += term.text
            continue
        index += 1
        before, after = shown[index - 1], shown[index + 1]
        starts = before.kind == "separator" or before.text in OPENING
        ends = after.kind == "separator" or _closes(after)
        if term.kind == "fraction" and before.text.isdecimal() and is_numeric(term.text):
            raise Unconvertible  # a mixed number or a product
        is_alone = ends and (starts or term.kind == "root")  # a root's sign shows where it starts
        if term.kind in ("fraction", "root") and not is_alone:
            text += f"({term.text})"
        elif term.kind == "function":
            space = "" if ends or after.text in OPENING else " "
            text += ("" if starts else " ") + term.text + space
        else:
            text += term.text
    return re.sub(" *\n *", "\n", re.sub(" +", " ", text)).strip()


def is_numeric(quotient: str) -> bool:
    return bool(re.fullmatch(r"\d+/\d+", re.sub("[\ue000\ue001]", "", quotient)))


def _closes(term: Term) -> bool:
    return term.text.startswith(CLOSING)
