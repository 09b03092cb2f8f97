"""The marking rule, for every type of answer."""

from collections.abc import Mapping, Sequence

from quiz.exercises.mistakes import Mistake
from quiz.marking.answers import Answer
from quiz.marking.verdict import Marking, Unreadable, Verdict


def mark(
    typed: str,
    answer: Answer,
    mistakes: Sequence[Mistake] = (),
    earlier: Mapping[str, float] | None = None,
) -> Marking:
    try:
        given, echo, short = answer.read(typed, earlier)
    except Unreadable as reason:
        return Marking(Verdict.UNREADABLE, f"Not marked: {reason}.")
    if answer.accepts(given):
        return Marking(Verdict.CORRECT, f"Correct: {short}.", echo)
    for mistake in mistakes:
        if answer.matches(given, mistake.value):
            return Marking(Verdict.WRONG, f"{short} {mistake.explanation}", echo, mistake.name)
    if advice := answer.near_miss(given):
        return Marking(Verdict.CLOSE, f"{short} is close. {advice}", echo)
    return Marking(Verdict.WRONG, f"{short} {answer.why_wrong(given)}", echo)
