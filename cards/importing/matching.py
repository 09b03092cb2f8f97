"""Recognises the cards of a file that was imported before, though it may have been edited since."""

import re
from collections import defaultdict
from collections.abc import Callable, Hashable, Sequence
from difflib import SequenceMatcher
from functools import lru_cache
from hashlib import blake2b
from typing import NamedTuple

from cards.model import Note

NEIGHBOURS = 20  # how far from its old place a reworded card is looked for
COMPARED = 400  # characters of each side


class Marks(NamedTuple):
    """Digests of a note: of each side, and of everything but its id and deck."""

    front: str
    back: str
    whole: str


class Earlier(NamedTuple):
    id: str
    marks: Marks  # as it was imported, or else as it stands
    note: Note | None  # as it stands; None if the learner has deleted it
    same_source: bool


def digest(text: str) -> str:
    return blake2b(text.encode(), digest_size=6).hexdigest()


def marks_of(note: Note) -> Marks:
    return Marks(digest(note.front or note.cloze), digest(note.back), digest(repr(note[1:-1])))


def match(
    notes: Sequence[Note], marks: Sequence[Marks], earlier: Sequence[Earlier]
) -> dict[int, Earlier]:
    """For each note's position, the earlier one that it is."""
    matched: dict[int, Earlier] = {}
    free = {each.id: each for each in earlier}

    def pair(
        key: Callable[[str, Marks], Hashable], plausible: Callable[[Note, Earlier], object]
    ) -> None:
        waiting: dict[Hashable, list[Earlier]] = defaultdict(list)
        for each in reversed(free.values()):
            waiting[key(each.id, each.marks)].append(each)
        for place, note in enumerate(notes if free else ()):
            alike = place not in matched and waiting.get(key(note.id, marks[place]))
            if alike and plausible(note, alike[-1]):
                matched[place] = free.pop(alike.pop().id)

    pair(lambda name, _: name, lambda note, _: True)
    pair(lambda _, each: each[:2], lambda note, _: True)
    # Another file's card may ask the same thing and be a different card.
    pair(lambda _, each: each.front, lambda note, old: old.same_source and not note.id)
    pair(
        lambda _, each: each.back,
        lambda note, old: (
            old.same_source and not note.id and _is_reworded(note, old.note, same_back=True)
        ),
    )
    left = [each for each in free.values() if each.same_source]
    unmatched = [place for place, note in enumerate(notes) if place not in matched and not note.id]
    for rank, place in enumerate(unmatched if left else ()):
        centre = rank * len(left) // len(unmatched)
        for old in left[max(0, centre - NEIGHBOURS) : centre + NEIGHBOURS]:
            if old.id in free and _is_reworded(notes[place], old.note):
                matched[place] = free.pop(old.id)
                break
    return matched


def _is_reworded(new: Note, old: Note | None, *, same_back: bool = False) -> bool:
    """A long answer identifies its card. A short one, such as "yes", needs a like question too."""
    if same_back and len(new.back) >= 30:
        return True
    if old is None:
        return False
    fronts = (new.front or new.cloze, old.front or old.cloze)
    if not (_overlap(*fronts) and (same_back or _overlap(new.back, old.back))):
        return False
    if re.findall(r"\d+", fronts[0]) != re.findall(r"\d+", fronts[1]):
        return False  # "7 × 8" is not a misspelling of "7 × 9".
    return _alike(*fronts, 0.75) and (same_back or _alike(new.back, old.back, 0.8))


def _overlap(one: str, other: str) -> bool:
    """Rules out most strangers at a hundredth of what SequenceMatcher costs."""
    ones, others = _triples(one), _triples(other)
    slack = 10  # two slips can spoil every triple of a short text
    return 3 * len(ones & others) + slack >= min(len(ones), len(others))


@lru_cache(maxsize=8 * NEIGHBOURS)
def _triples(text: str) -> frozenset[str]:
    text = text[:COMPARED].casefold()
    return frozenset(text[at : at + 3] for at in range(len(text) - 2))


def _alike(one: str, other: str, least: float) -> bool:
    matcher = SequenceMatcher(
        None, one[:COMPARED].casefold(), other[:COMPARED].casefold(), autojunk=False
    )
    return all(
        ratio() >= least for ratio in (matcher.real_quick_ratio, matcher.quick_ratio, matcher.ratio)
    )
