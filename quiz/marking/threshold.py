"""An answer that is where to cut a numeric column."""

import re
from bisect import bisect_right
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass

from quiz.document.numbers import readable
from quiz.marking.answer import Answer, Read
from quiz.marking.calculator import Reading
from quiz.marking.number import stated_sum, worded
from quiz.marking.sentence import MARK, Sentence
from quiz.marking.sums import Sum, mark_sums
from quiz.marking.verdict import Unreadable
from quiz.marking.words import any_of, words

COMPARISONS = {
    "≤": "<=|=<|" + any_of("(less|lower|smaller) than or equal to, at most, up to"),
    "≥": ">=|" + any_of("(greater|more|higher) than or equal to, at least"),
    "<": any_of("(less|lower|smaller|fewer) than, below, under"),
    ">": any_of("(greater|more|higher) than, above, over"),
}
HARMLESS = words("t x threshold cut cutoff midpoint mid middle halfway half way left anywhere any")
DECIMAL = r"\d+(?:\.\d+)?"


@dataclass
class Threshold(Answer):
    """For the test x ≤ t. Any t that divides `column` as a right one does is right."""

    column: Sequence[float]
    value: float
    tied: Collection[float] = ()
    invitation = "a threshold"

    def read(self, typed: str, earlier: Mapping[str, float] | None = None) -> Read:
        sentence = worded(_in_signs(Sentence(typed, self.topic)), self.topic, counting=False)
        sentence.harmless |= HARMLESS
        mark_sums(sentence, earlier, counting=False)
        inside = rf"{MARK} *[<≤] *\w+ *[<≤] *{MARK}|(?:between|midpoint of) +{MARK} +and +{MARK}"
        sentence.swap(inside, lambda match: self._between(sentence, match[0]))
        if re.search(rf"\b(t|threshold|somewhere|anything)\b[^{MARK[1:-1]}]*[<>]", sentence.text):
            raise Unreadable("give one threshold, not a bound on it")
        sentence.swap(rf"([<>≤≥]) *({MARK})", lambda match: self._test(sentence, *match.groups()))
        reading, written = stated_sum(sentence, counting=False)
        echo = f"≤ {readable(reading.value)}"
        if written.startswith(("<", "≥")):
            return Read(reading.value, f"{written}, which splits the rows as {echo}", written)
        return Read(reading.value, echo, readable(reading.value))

    def _test(self, sentence: Sentence, sign: str, mark: str) -> str:
        value = sentence.values_in(mark)[0].reading.value
        if sign in "≤>" or value not in self.column:
            return mark
        # x < 60 and x ≥ 60 leave 60 itself on the right.
        below = max((x for x in self.column if x < value), default=value - 1)
        return sentence.mark(Sum(Reading(below, ""), f"{sign} {readable(value)}"))

    def _between(self, sentence: Sentence, text: str) -> str:
        low, high = sorted(each.reading.value for each in sentence.values_in(text))
        if any(low < x < high for x in self.column) and not re.search("midpoint|halfway", text):
            raise Unreadable("some rows lie inside that range, so give one threshold")
        return sentence.mark(Sum(Reading((low + high) / 2, ""), "the middle"))

    def write(self, value: float) -> str:
        return readable(value).replace("−", "-")

    def matches(self, given: float, value: float) -> bool:
        ordered = sorted(self.column)
        return bisect_right(ordered, given) == bisect_right(ordered, value)


def _in_signs(sentence: Sentence) -> str:
    """One spelling for each comparison, and for a range."""
    sentence.swap(rf"({DECIMAL}) (?:and|or) (?:below|under|less|lower|fewer)", r"≤ \1")
    sentence.swap(rf"({DECIMAL}) (?:and|or) (?:above|over|more|higher)", r"≥ \1")
    for sign, spellings in COMPARISONS.items():
        sentence.swap(spellings, sign)
    sentence.swap(rf"[\[(]({DECIMAL}), ({DECIMAL})[\])]", r"between \1 and \2")
    sentence.swap(
        rf"(?<![\d.(+*/-])({DECIMAL}) ?(?:-|–|\.\.+|to) ?({DECIMAL})(?![\d.)+*/])",
        lambda ends: f"between {ends[1]} and {ends[2]}" if _rises(ends) else ends[0],
    )
    sentence.swap(r"\b(go(es)?|to the|on the) left\b", "")
    sentence.swap(r"between between", "between")
    return sentence.text


def _rises(ends: re.Match[str]) -> bool:
    return float(ends[1]) < float(ends[2])
