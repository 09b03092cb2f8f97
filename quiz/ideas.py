"""The quiz on the ideas: multiple-choice questions, which the decks keep on their cards."""

import random
from typing import NamedTuple

from cards.collection import Collection
from cards.model import Card, MultipleChoice
from cards.progress import Action
from cards.scheduling import Rating, Stage
from cards.search import with_questions
from quiz.coach import record_outside_session


class Asked(NamedTuple):
    card: Card
    question: MultipleChoice
    options: list[str]


def shuffled(card: Card, chance: random.Random) -> Asked:
    assert card.note.quiz
    options = [card.note.quiz.right, *card.note.quiz.wrong]
    return Asked(card, card.note.quiz, chance.sample(options, len(options)))


def questions(collection: Collection, chance: random.Random) -> list[Asked]:
    """Those on cards already met come first, since the others would only be guessed."""
    found = [
        (card, memory)
        for card, memory in with_questions(collection.database)
        if not memory.suspended
    ]
    chance.shuffle(found)
    found.sort(key=lambda pair: pair[1].stage == Stage.NEW)
    return [shuffled(card, chance) for card, _ in found]


def record_choice(collection: Collection, card: str, *, right: bool) -> None:
    """Recognising an answer is easier than recalling it, so only a miss moves the schedule."""
    progress = collection.progress
    if right or progress.memory(card).stage == Stage.NEW:
        progress.record(card, Action.PRACTICE, Rating.Good if right else Rating.Again)
    else:
        record_outside_session(progress, card, Rating.Again)
