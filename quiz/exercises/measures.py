"""The working for entropy, Gini and gain, which many kinds of problem share."""

import math
from collections.abc import Mapping, Sequence

from engine import impurity, splits
from quiz.exercises.mistakes import Mistake
from quiz.exercises.working import Step, Working
from quiz.formulas import ENTROPY, Measure

Counts = Sequence[int]
Branches = Mapping[str, Counts]


def wrong_bases(bits: float) -> list[Mistake]:
    return [
        Mistake("log-base-10", bits * math.log10(2)),
        Mistake("natural-log", bits * math.log(2)),
    ]


def _entropy_mistakes(counts: Counts) -> list[Mistake]:
    bits = float(impurity.entropy(counts))
    if not bits:
        return [Mistake("pure-counted-as-one", 1)]
    p = impurity.shares([n for n in counts if n])
    information = impurity.information(p)
    return [
        *wrong_bases(bits),
        Mistake("log-base-classes", bits / math.log2(len(p))),
        Mistake("minus-dropped", -bits),
        *(Mistake("one-term-only", float(term)) for term in p * information),
        Mistake("terms-not-weighted", float(information.sum())),
        Mistake("gini-for-entropy", float(impurity.gini(counts))),
    ]


def _gini_mistakes(counts: Counts) -> list[Mistake]:
    gini = float(impurity.gini(counts))
    if not gini:
        return [Mistake("pure-counted-as-one", 1)]
    majority = max(counts) / sum(counts)
    return [
        Mistake("sum-of-squares", 1 - gini),
        *([Mistake("half-gini", gini / 2)] if len(counts) == 2 else []),
        Mistake("error-rate", 1 - majority),
        Mistake("majority-share", majority),
        Mistake("entropy-for-gini", float(impurity.entropy(counts))),
    ]


def impurity_step(working: Working, label: str, of: str, counts: Counts, measure: Measure) -> Step:
    pure = max(counts) == sum(counts)
    return working.add(
        label,
        f"{measure.symbol}({of})",
        0 if pure else measure.written(counts),
        measure.of(counts),
        formula=measure.formula,
        remark="pure" if pure else "",
        mistakes=(_entropy_mistakes if measure is ENTROPY else _gini_mistakes)(counts),
    )


def remainder_steps(
    working: Working, feature: str, branches: Branches, measure: Measure, label: str = ""
) -> Step:
    """Each branch's impurity, and then their weighted sum."""
    parts = [
        impurity_step(working, label or "Branches", value, counts, measure)
        for value, counts in branches.items()
    ]
    sizes = [sum(counts) for counts in branches.values()]
    total = sum(sizes)
    value = splits.remainder(list(branches.values()), measure.of)
    pure_share = (
        sum(size for size, part in zip(sizes, parts, strict=True) if not part.value) / total
    )
    unweighted = sum(part.value for part in parts)
    return working.add(
        label or "Weighted",
        f"{measure.symbol}(S|{feature})",
        " + ".join(f"({size}/{total})·{part}" for size, part in zip(sizes, parts, strict=True)),
        value,
        formula=f"Σ (branch rows / all rows) · {measure.symbol}(branch)",
        mistakes=[
            Mistake("unweighted-mean", unweighted / len(parts)),
            Mistake("unweighted-sum", unweighted),
            Mistake("counts-as-weights", value * total),
            Mistake("pure-counted-as-one", value + pure_share),
        ],
    )


def gain_steps(
    working: Working,
    parent: Step,
    feature: str,
    branches: Branches,
    measure: Measure,
    label: str = "",
) -> Step:
    left = remainder_steps(working, feature, branches, measure, label)
    gain = splits.gain(list(branches.values()), measure.of)
    return working.add(
        label or "Gain",
        f"Gain({feature})",
        f"{parent} − {left}",
        gain,
        formula=f"Gain = {measure.symbol}(parent) − weighted {measure.symbol} of the branches",
        mistakes=[
            *(Mistake(slip.name, parent.value - slip.value) for slip in left.mistakes),
            Mistake("remainder-given", left.value),
            Mistake("subtraction-reversed", -gain),
            Mistake("children-added", parent.value + left.value),
            Mistake("parent-assumed-even", measure.even - left.value),
            *(wrong_bases(gain) if measure is ENTROPY else []),
        ],
    )
