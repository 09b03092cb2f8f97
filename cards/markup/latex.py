"""LaTeX on one line of Unicode. A formula is converted whole or not at all."""

import re
from collections import deque
from functools import partial

from cards.markup import latex_symbols as symbols
from cards.markup.latex_terms import Term, fraction, line, outermost, unit, visible
from cards.markup.latex_tokens import (
    Group,
    Token,
    Tokens,
    Unconvertible,
    argument,
    parse,
    skip_spaces,
    split,
    words,
)
from cards.markup.patterns import CLOSE, OPEN

SPACES = {" ", "~", "\\ ", "\\,", "\\:", "\\;"}
SIZES = re.compile(r"\\(?:left|right|middle|[bB]igg?[lrm]?)")
LAYOUT = {"\\!", "\\limits", "\\nolimits", "\\displaystyle", "\\textstyle", "\\nonumber"}
TEXTS = {"\\text", "\\textrm", "\\textit", "\\textbf", "\\texttt", "\\mbox"}
ALIGNED = {"aligned", "align", "gather", "gathered", "split", "equation", "displaymath"}
MATRICES = {"matrix": "[]", "bmatrix": "[]", "pmatrix": "()", "vmatrix": "||", "cases": "{}"}
# The macros that take no argument.
SIGNS = {
    **{name: Term(sign) for name, sign in (symbols.LETTERS | symbols.BRACKETS).items()},
    **{name: Term(f" {sign} ", "separator") for name, sign in symbols.RELATIONS.items()},
    **{name: Term(f" {sign} ", "product") for name, sign in symbols.PRODUCTS.items()},
    **{name: Term(sign, "function") for name, sign in symbols.FUNCTIONS.items()},
    **dict.fromkeys(["\\quad", "\\qquad"], Term(" \u2003 ", "product")),
    "\\\\": Term("\n", "separator"),
}


def convert(formula: str) -> str | None:
    """None where the meaning might not survive."""
    try:
        return line(_terms(parse(formula))) or None
    except (Unconvertible, KeyError, RecursionError):  # KeyError: no such letter in Unicode
        return None


def _terms(tokens: Tokens) -> list[Term]:
    terms: list[Term] = []
    while tokens:
        terms += _scripted(_next(tokens), tokens)
    return terms


def _next(tokens: Tokens) -> list[Term]:
    if tokens[0] in ("^", "_"):
        return []
    token = tokens.popleft()
    if isinstance(token, Group):
        return [_environment(token)] if token.environment else _group(token.tokens)
    if token in SPACES:
        return [Term(" ", "gap")]
    if token in (OPEN, CLOSE):
        return [Term(token, "gap")]
    if token.startswith("\\"):
        return _macro(token, tokens)
    if token in "&#":
        raise Unconvertible
    if token.isdecimal():
        while tokens and isinstance(digit := tokens[0], str) and digit in "0123456789.":
            token += digit
            tokens.popleft()
        return [Term(token)]
    if token in "+-−=<>,;≤≥≠≈±" or (token == "." and not tokens):
        return [Term(token, "separator")]
    is_operand = token.isalpha() or token in "()[]|'!…∞"
    return [Term(token, "symbol" if is_operand else "product")]


def _group(tokens: list[Token]) -> list[Term]:
    if tokens[:2] == [OPEN, "["] and tokens[-2:] == ["]", CLOSE]:
        blank = "".join(token if isinstance(token, str) else "\\" for token in tokens)
        if not re.search(r"[\\^_\[\]]", blank[2:-2]):  # a hint is words, not mathematics
            return [Term(blank)]
    return _terms(deque(tokens))


def _scripted(base: list[Term], tokens: Tokens) -> list[Term]:
    scripts: dict[str, str] = {}
    while True:
        ahead = (token for token in tokens if token not in (" ", "\\limits", "\\nolimits"))
        sign = next(ahead, "")
        if not isinstance(sign, str) or sign not in ("^", "_"):
            break
        if sign in scripts:
            raise Unconvertible
        while tokens.popleft() != sign:
            pass
        scripts[sign] = symbols.script(sign, line(_terms(argument(tokens))))
    if not scripts:
        return base
    # The index reads best before the power, but a cloze's marks keep their order.
    order = list(scripts) if OPEN in scripts.get("^", "") else sorted(scripts, reverse=True)
    text, signs = "".join(scripts[sign] for sign in order), "".join(order)
    shown = visible(base)
    if not shown:
        return [*base, Term(text, "product", signs)]
    if len(shown) > 1 or shown[0].kind in ("fraction", "root"):
        return [Term(unit(base, bare=True) + text, "symbol", signs)]
    if set(shown[0].scripts) & {"^", *signs}:
        return [Term(f"({line(base)}){text}", "symbol", signs)]
    return [Term(line(base) + text, shown[0].kind, shown[0].scripts + signs)]


def _macro(name: str, tokens: Tokens) -> list[Term]:
    if name in symbols.BRACKETS and name.startswith("\\l"):
        skip_spaces(tokens)
    if name in SIGNS:
        return [SIGNS[name]]
    if name in LAYOUT:
        return []
    if SIZES.fullmatch(name):
        skip_spaces(tokens)
        if tokens and tokens[0] == ".":
            raise Unconvertible  # an invisible bracket groups what a line cannot show
        return []
    if name == "\\sqrt":
        return [_root(tokens)]
    if name in TEXTS:
        text = words(argument(tokens))
        is_name = re.fullmatch(rf"[\w{OPEN}{CLOSE}]*", text)  # " or " joins two operands
        return [Term(text, "symbol" if is_name else "product")]
    return _applied(name, tokens)


def _applied(name: str, tokens: Tokens) -> list[Term]:
    if name == "\\operatorname" and tokens and tokens[0] == "*":
        tokens.popleft()
    first = _terms(argument(tokens))
    if name in ("\\frac", "\\dfrac", "\\tfrac", "\\cfrac"):
        return [fraction(first, _terms(argument(tokens)))]
    if name == "\\binom":
        return [Term(f"C({line(first)}, {line(_terms(argument(tokens)))})")]
    if name == "\\operatorname":
        return [Term(line(first), "function")]
    if name in ("\\mathrm", "\\mathit", "\\mathsf"):
        return [Term(line(first))] if line(first).isalpha() else first
    if name in symbols.ALPHABETS:
        styled = partial(symbols.styled, alphabet=symbols.ALPHABETS[name])
        return [term._replace(text="".join(map(styled, term.text))) for term in first]
    shown = visible(first)
    if name in symbols.ACCENTS and len(shown) == 1 and shown[0].kind == "symbol":
        text, scripts = line(first), shown[0].scripts
        start = text.startswith(OPEN) + 1
        if text[start - 1 : start].isalpha() and (len(shown[0].text) == 1 or scripts == "_"):
            return [Term(text[:start] + symbols.ACCENTS[name] + text[start:], "symbol", scripts)]
    raise Unconvertible


def _root(tokens: Tokens) -> Term:
    degree: Tokens = deque()
    skip_spaces(tokens)
    if tokens and tokens[0] == "[":
        if "]" not in tokens:
            raise Unconvertible
        tokens.popleft()
        while (token := tokens.popleft()) != "]":
            degree.append(token)
    index = line(_terms(degree))
    radicand = unit(_terms(argument(tokens)), bare=True)
    if sign := {"": "√", "2": "√", "3": "∛", "4": "∜"}.get(index):
        return Term(sign + radicand, "root")
    raised = symbols.script("^", index)
    if "^" in raised:
        raise Unconvertible
    return Term(f"({raised}√{radicand})")  # or the degree would read as a power of what precedes


def _environment(group: Group) -> Term:
    name = group.environment.removesuffix("*")
    rows = [row for row in split(group.tokens, "\\\\") if any(token != " " for token in row)]
    if name in ALIGNED:
        joined = (deque(" " if token == "&" else token for token in row) for row in rows)
        return Term("\n".join(line(_terms(row)) for row in joined), "product")
    if name not in MATRICES:
        raise Unconvertible
    cells = [[_terms(deque(cell)) for cell in split(row, "&")] for row in rows]
    if name == "cases":
        lines = [", ".join(line(cell).removesuffix(",") for cell in row) for row in cells]
    elif any(term.text in (",", ";") for row in cells for cell in row for term in outermost(cell)):
        raise Unconvertible
    else:
        lines = [", ".join(line(cell) for cell in row) for row in cells]
    return Term(MATRICES[name][0] + "; ".join(lines) + MATRICES[name][1])
