"""The quiz on the ideas: multiple-choice questions, which the decks keep on their cards."""

import random
from typing import NamedTuple

from cards.collection import Collection
from cards.decks.note import Card, MultipleChoice
from cards.memory import Rating, Stage
from cards.store.review_log import Action
from cards.store.search import with_questions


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
    found = with_questions(collection.database)
    chance.shuffle(found)
    found.sort(key=lambda pair: pair[1].stage == Stage.NEW)
    return [shuffled(card, chance) for card, _ in found]


def record_choice(collection: Collection, card: str, *, right: bool) -> None:
    """Recognising an answer is easier than recalling it, so only a miss moves the schedule."""
    progress = collection.progress
    if right:
        progress.record(card, Action.PRACTICE, Rating.Good)
    elif progress.memory(card).reviews:
        progress.record(card, Action.REVIEW, Rating.Again)
    else:
        # A wrong guess before the first lesson does not show that the card is a hard one.
        progress.record(card, Action.PRACTICE, Rating.Again)
        progress.record(card, Action.RECALL)
