"""Which of several scores is the highest, when learners round them by hand."""

from collections.abc import Callable, Mapping, Sequence
from typing import TypeVar

from engine.textbook.learn import TIE, winners
from quiz.problem.kit import Draw, Step

T = TypeVar("T")

CLEAR_LEAD = 0.015  # more than rounding by hand can overturn


def clear_winners(draw: Draw, scores: Mapping[T, float]) -> list[T]:
    """Those that tie for the highest score, in a draw where the rest are plainly behind."""
    best = winners(scores)
    behind = [score for name, score in scores.items() if name not in best]
    draw.prefer(behind and max(behind) < scores[best[0]] - CLEAR_LEAD)
    return best


def leader(steps: Mapping[T, Step]) -> Callable[[Mapping[str, float]], T]:
    """Who would win on a learner's own values for these steps."""
    return lambda results: max(steps, key=lambda name: results[str(steps[name])])


def lowest(steps: Mapping[T, Step]) -> Callable[[Mapping[str, float]], T]:
    """Like `leader`, where less is better. A tie goes to the first."""
    return lambda results: min(steps, key=lambda name: round(results[str(steps[name])], 9))


def sole_winner(scores: Sequence[float], margin: float = 0) -> int | None:
    *_, second, first = sorted(scores)
    return list(scores).index(first) if first - second > margin + TIE else None
