"""A choice among Boolean formulas, where any way of writing one of them names it."""

import re
from dataclasses import dataclass
from functools import cache
from itertools import product

from lark import Lark, Token, Tree, UnexpectedInput

from quiz.marking.choices import Choice
from quiz.marking.sentence import MAX_LENGTH

GRAMMAR = r"""
?either: differ | either _OR differ -> or | differ _NOR differ -> nor
?differ: both | differ _XOR both -> xor | both _XNOR both -> xnor
?both: denied | both _AND denied -> and | denied _NAND denied -> nand
?denied: VARIABLE | "(" either ")" | _NOT denied -> not
_OR.2: /or\b|\|\|?|[∨+]/i
_AND.2: /and\b|&&?|[∧·*]/i
_XOR.2: /xor\b|[⊕⊻≠]|!=/i
_XNOR.2: /xnor\b|iff\b|==|<=?->|[↔≡]/i
_NAND.2: /nand\b/i
_NOR.2: /nor\b/i
_NOT.2: /not\b|[¬~]|!(?!=)/i
VARIABLE: /[a-z]\b/i
%ignore " "
"""
TRUTH_TABLES = {
    "not": (True, False),
    "and": (False, False, False, True),
    "or": (False, True, True, True),
    "xor": (False, True, True, False),
    "nand": (True, True, True, False),
    "nor": (True, False, False, False),
    "xnor": (True, False, False, True),
}
OPERATOR = r"\b(?:x?n?or|n?and|not|iff)\b|[|∨+&∧·*⊕⊻≠↔≡¬~!]|==|<=?->"
LONGEST = 200


@dataclass
class FormulaChoice(Choice):
    def meant(self, typed: str) -> str | None:
        variables = sorted(set(re.findall(r"\b[A-Z]\b", self.options[0])))
        tables = {_truth_table(option, variables): option for option in self.options}
        pieces = rf"(?:(?:{OPERATOR}|(?<![\w'])[{''.join(variables)}]\b|[()]) ?)+"
        found = []

        def as_option(run: re.Match[str]) -> str:
            label = re.match(r"(?i)\(?[a-d]\) ", run[0])
            text = run[0][label.end() if label else 0 :].rstrip("( ")
            table = _truth_table(text, variables) if re.search(OPERATOR, text, re.I) else None
            if table is None:
                return run[0]
            found.append(tables.get(table))
            return run[0].replace(text, tables.get(table, ""))

        # "A AND B or A OR B" is a formula too, but it is more likely a choice left open.
        named = [option for option in self.options if option.lower() in typed.lower()]
        outermost = [a for a in named if all(a == b or a not in b for b in named)]
        if len(typed) > MAX_LENGTH or len(outermost) > 1:
            return None
        if len(variables) == 2:  # "it is NOR"
            alone = r"(?i)(?:^|(?<=[s,] ))(x?nor|nand|xor|(?-i:AND|OR))(?: gate)?(?=[.!]*$)"
            typed = re.sub(alone, r" \1 ".join(variables), typed)
        text = re.sub(pieces, as_option, typed, flags=re.IGNORECASE)
        return None if None in found else super().meant(text)

    def _started(self, typed: str) -> None:
        """The start of a formula is another formula."""


@cache
def _parser() -> Lark:
    return Lark(GRAMMAR, start="either", parser="lalr")


def _truth_table(formula: str, variables: list[str]) -> tuple[bool, ...] | None:
    def value(node: Tree[Token] | Token, row: tuple[bool, ...]) -> bool:
        if isinstance(node, Token):
            return row[variables.index(node.upper())]
        line = "".join(str(int(value(child, row))) for child in node.children)
        return TRUTH_TABLES[node.data][int(line, 2)]

    try:
        tree = _parser().parse(formula if len(formula) <= LONGEST else "")
    except UnexpectedInput:
        return None
    return tuple(value(tree, row) for row in product((False, True), repeat=len(variables)))
