"""The working for the area under a ROC curve: by counting pairs, or by adding strips."""

from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

from engine.roc import ranked_pairs
from quiz.document.blocks import Point
from quiz.document.numbers import trimmed
from quiz.marking.mistakes import Mistake
from quiz.working.steps import Step, Working, added


def pair_steps(working: Working, truth: Sequence[bool], scores: Sequence[float]) -> Step:
    """The AUC, as the share of (positive, negative) pairs that are ranked rightly."""
    positives = Counter(score for score, positive in zip(scores, truth, strict=True) if positive)
    negatives = Counter(scores) - positives
    pairs, highest_first = ranked_pairs(truth, scores), sorted(positives, reverse=True)
    terms = [str(_wins_step(working, s, positives[s], negatives)) for s in highest_first]
    if pairs.tied:
        ties = added([f"{positives[s]} × {negatives[s]}" for s in highest_first if negatives[s]])
        remark = "positives × negatives at each shared score"
        terms.append(f"{working.count('Compare', 'Tied pairs', pairs.tied, remark, sum=ties)}/2")
    product = f"{positives.total()} × {negatives.total()}"
    total = working.count("Pairs", "All pairs", pairs.total, "positives × negatives", sum=product)
    formula = "AUC = (pairs won + tied pairs / 2) / all pairs"
    return working.add("AUC", "AUC", f"({added(terms)}) / {total}", pairs.auc, formula=formula)


def _wins_step(working: Working, score: float, positives: int, negatives: Counter[float]) -> Step:
    below = sum(count for other, count in negatives.items() if other < score)
    remark, product = "negatives with a lower score", ""
    if positives > 1:
        remark, product = f"positives with this score × {remark}", f"{positives} × {below}"
    name = f"Pairs won at {score:.2f}"
    return working.count("Compare", name, positives * below, remark, sum=product)


def strip_steps(working: Working, points: Sequence[Point]) -> list[Step]:
    """The area under each line of the curve. They add up to the AUC."""
    return [_strip_step(working, a, b) for a, b in pairwise(points) if b[0] > a[0]]


def _strip_step(working: Working, start: Point, end: Point) -> Step:
    (x0, y0), (x1, y1) = start, end
    left, right, low, high = map(trimmed, (x0, x1, y0, y1))
    return working.add(
        "Strips",
        f"Area from FPR {left} to {right}",
        f"({right} − {left}) × ({low} + {high}) / 2",
        (x1 - x0) * (y0 + y1) / 2,
        formula="Area = width × (left height + right height) / 2",
        mistakes=[Mistake("strips-as-rectangles", (x1 - x0) * y) for y in (y0, y1)],
    )
