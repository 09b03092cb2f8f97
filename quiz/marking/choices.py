"""Answers that are picked from a list: one option, or a set of them."""

import re
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from string import ascii_lowercase

from cards.files import printable
from quiz.marking.answers import Answer, Read
from quiz.marking.verdict import Unreadable
from quiz.numbers import listed

MAX_LENGTH = 2000
FILLERS = {"and", "or", "none", "neither", "∅", "row", "rows", "node", "nodes"}
DOUBTS = {"not", "no", "non", "never", "or", "and", "than", "except"}


def loosely(text: str) -> str:
    text = text.replace("≤", "<=").replace("≥", ">=").replace("−", "-")
    return "".join(text.casefold().split()).strip("'\".")


def _words(text: str) -> list[str]:
    return re.findall(r"[\w.]*\w|[()<>≤≥]", text.casefold())


def option_meant(typed: str, options: Sequence[str], *, lettered: bool = True) -> str:
    """By its name, its letter in the list, or a part or phrase that fits no other."""
    if typed in options:
        return typed
    typed = typed[:MAX_LENGTH].strip()
    letters = (letters_of(options) if lettered else []) + [""] * len(options)
    fits = [_fits(typed, option, letter) for option, letter in zip(options, letters, strict=False)]
    for way in zip(*fits, strict=True) if _words(typed) else ():
        if way.count(True) == 1:
            return options[way.index(True)]
    raise Unreadable(f"'{printable(typed[:20])}' is not one of {listed(options, 'or')}")


def _fits(typed: str, option: str, letter: str) -> list[bool]:
    """The ways in which the text might mean the option, the surest first."""
    wanted, name, words, named = loosely(typed), loosely(option), _words(typed), _words(option)
    label = re.fullmatch(r"\(?([a-z])(?:[).] *(.*))?", typed.casefold())
    by_letter = (
        label is not None and label[1] == letter and name.startswith(loosely(label[2] or ""))
    )
    by_start = name.startswith(wanted) and (len(wanted) > 1 or not letter or wanted in "yn")
    by_end = named[-len(words) :] == words  # "Wind" for "split on Wind"
    as_verb = bool(named) and words in ([named[0] + "d"], [named[0], "it"])  # "pruned", "prune it"
    with_reason = option in ("yes", "no") and wanted.startswith(f"{option},")
    # "Arrival = late" means "late", but "not late" does not.
    in_phrase = words[-len(named) :] == named and not DOUBTS & set(words[: -len(named)])
    return [
        name == wanted,
        by_letter,
        named == words,
        by_start,
        by_end,
        as_verb,
        with_reason,
        in_phrase,
    ]


def letters_of(options: Sequence[str]) -> list[str]:
    """None where an option is itself a letter or a number."""
    clash = any((len(option) == 1 and option.isalpha()) or option.isdigit() for option in options)
    return [] if clash else list(ascii_lowercase[: len(options)])


@dataclass(frozen=True)
class Choice(Answer):
    """Any of the `tied` options is as right as `value`."""

    options: Sequence[str] = field()
    value: str
    tied: Collection[str] = ()
    invitation = "pick with the arrow keys, or type it"

    def read(self, typed: str, earlier: Mapping[str, float] | None = None) -> Read:
        option = option_meant(typed, self.options)
        return Read(option, option, f"'{option}'")

    def write(self, value: str) -> str:
        return value

    def accepts(self, given: str) -> bool:
        return given == self.value or given in self.tied


@dataclass(frozen=True)
class Subset(Answer):
    """Some of the options. For a `grouping`, naming either of the two sides is the same answer."""

    options: Sequence[str] = field()
    value: frozenset[str]
    tied: Collection[frozenset[str]] = ()
    grouping: bool = False
    invitation = "tick with the arrow keys and tab, or type them with commas"
    several = True

    @property
    def how_to_type(self) -> str:  # type: ignore[override]
        return "Name them with commas between" + ("." if self.grouping else ", or say none.")

    def read(self, typed: str, earlier: Mapping[str, float] | None = None) -> Read:
        sides = [typed]
        if self.grouping and not any("|" in option or "/" in option for option in self.options):
            sides = re.split(r"[|/]|\} *(?:and|vs\.?|,)? *\{| vs\.? | against ", typed, maxsplit=1)
        chosen, *other = (self._members(side) for side in sides)
        if self.grouping and not frozenset() < chosen < set(self.options):
            raise Unreadable("name the values of one side, with at least one left for the other")
        if other and other[0] != set(self.options) - chosen:
            raise Unreadable("the two sides must hold every value once")
        text = f"{{{self.write(chosen)}}}" if chosen else "none"
        rest = (
            f" against {{{self.write(frozenset(self.options) - chosen)}}}" if self.grouping else ""
        )
        return Read(chosen, text + rest, text)

    def _members(self, typed: str) -> frozenset[str]:
        if len(typed) > MAX_LENGTH or not typed.strip():
            raise Unreadable(f"name some of {listed(self.options)}")
        if loosely(typed) in ("all", "allofthem", "both") and "all" not in map(
            loosely, self.options
        ):
            return frozenset(self.options)
        # Whole names first, longest first, since a name may hold a comma or a space.
        names = "|".join(map(re.escape, sorted(self.options, key=len, reverse=True)))
        words = re.findall(
            rf"(?:{names})(?![^\s,;{{}}\[\]()])|[^\s,;{{}}\[\]()]+", typed, re.IGNORECASE
        )
        spelt = set(map(loosely, self.options))
        words = [w for w in words if loosely(w) in spelt or loosely(w) not in FILLERS]
        return frozenset(option_meant(word, self.options) for word in words)

    def write(self, value: frozenset[str]) -> str:
        return ", ".join(option for option in self.options if option in value) or "none"

    def matches(self, given: frozenset[str], value: frozenset[str]) -> bool:
        return given == value or (self.grouping and given == set(self.options) - value)

    def accepts(self, given: frozenset[str]) -> bool:
        return any(self.matches(given, right) for right in (self.value, *self.tied))
