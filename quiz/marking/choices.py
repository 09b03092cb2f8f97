"""Answers that are picked from a list: one option, or a set of them."""

import re
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from string import ascii_lowercase

from quiz.marking.answers import Answer, Read
from quiz.marking.verdict import Unreadable
from quiz.numbers import listed

MAX_LENGTH = 2000


def loosely(text: str) -> str:
    text = text.replace("≤", "<=").replace("≥", ">=").replace("−", "-")
    return "".join(text.casefold().split()).strip("'\".")


def option_meant(typed: str, options: Sequence[str]) -> str:
    """By its name in any letter case, by the start of its name, or by its letter in the list."""
    if typed in options:
        return typed
    wanted = loosely(typed[:MAX_LENGTH])
    for fits in (str.__eq__, str.startswith):
        found = [option for option in options if wanted and fits(loosely(option), wanted)]
        if len(found) == 1 and (fits is str.__eq__ or len(wanted) > 1 or wanted in "yn"):
            return found[0]
        if wanted.strip("()") in (letters := letters_of(options)):
            return options[letters.index(wanted.strip("()"))]
    # "Wind" for "split on Wind", and "played" for "leaf: played".
    found = [option for option in options if loosely(option.split()[-1]) == wanted]
    if len(found) == 1:
        return found[0]
    raise Unreadable(f"choose {listed(options, 'or')}")


def letters_of(options: Sequence[str]) -> list[str]:
    """None where an option is itself a letter, which would be ambiguous."""
    clash = any(len(option) == 1 and option.isalpha() for option in options)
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
    how_to_type = "Name them with commas between."
    several = True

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
        rest = f" against {{{self.write(frozenset(self.options) - chosen)}}}" * self.grouping
        return Read(chosen, text + rest, text)

    def _members(self, typed: str) -> frozenset[str]:
        if len(typed) > MAX_LENGTH or not typed.strip():
            raise Unreadable(f"name some of {listed(self.options)}")
        # Whole names first, longest first, since a name may hold a comma or a space.
        names = "|".join(map(re.escape, sorted(self.options, key=len, reverse=True)))
        words = re.findall(
            rf"(?:{names})(?![^\s,;{{}}\[\]()])|[^\s,;{{}}\[\]()]+", typed, re.IGNORECASE
        )
        spelt = set(map(loosely, self.options))
        words = [
            w for w in words if loosely(w) in spelt or loosely(w) not in ("and", "or", "none", "∅")
        ]
        return frozenset(option_meant(word, self.options) for word in words)

    def write(self, value: frozenset[str]) -> str:
        return ", ".join(option for option in self.options if option in value) or "none"

    def matches(self, given: frozenset[str], value: frozenset[str]) -> bool:
        return given == value or (self.grouping and given == set(self.options) - value)

    def accepts(self, given: frozenset[str]) -> bool:
        return any(self.matches(given, right) for right in (self.value, *self.tied))
