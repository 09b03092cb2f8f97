"""Answers that are picked from a list: one option, or a set of them."""

import re
from collections.abc import Callable, Collection, Mapping, Sequence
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
    wanted, words = loosely(typed), _words(typed)
    letters = dict(zip(letters_of(options) if lettered else (), options, strict=False))
    letter = re.fullmatch(r"\(?([a-z])(?:[).] *(.*))?", typed.casefold())
    fits: list[Callable[[str], object]] = [
        lambda option: loosely(option) == wanted,
        lambda option: (
            letter
            and letters.get(letter[1]) == option
            and loosely(option).startswith(loosely(letter[2] or ""))
        ),
        lambda option: _words(option) == words,
        lambda option: (
            loosely(option).startswith(wanted)
            and (len(wanted) > 1 or not letters or wanted in "yn")
        ),
        lambda option: _words(option)[-len(words) :] == words,  # "Wind" for "split on Wind"
        lambda option: (
            " ".join(words) in (f"{option.split()[0]}{ending}" for ending in ("d", " it"))
        ),  # "pruned", "prune it"
        lambda option: option in ("yes", "no") and wanted.startswith(f"{option},"),
        # "Arrival = late" for "late"; but "not late" is not.
        lambda option: (
            words[-len(_words(option)) :] == _words(option)
            and not DOUBTS & set(words[: -len(_words(option))])
        ),
    ]
    for fit in fits if words else ():
        if len(found := list(filter(fit, options))) == 1:
            return found[0]
    raise Unreadable(f"'{printable(typed[:20])}' is not one of {listed(options, 'or')}")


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
        rest = f" against {{{self.write(frozenset(self.options) - chosen)}}}" * self.grouping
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
