"""The working for entropy, Gini and gain, which many kinds of problem share."""

import math
from collections.abc import Callable, Mapping, Sequence

from engine import impurity, splits
from engine.impurity import Impurity
from quiz.marking.mistakes import Mistake
from quiz.working.formulas import ENTROPY, GINI, Measure
from quiz.working.steps import Step, Working

Counts = Sequence[int]
Branches = Mapping[str, Counts]

MAX_BRANCHES_WORKED = 4


def wrong_bases(bits: float) -> list[Mistake]:
    return [
        Mistake("log-base-10", bits * math.log10(2)),
        Mistake("natural-log", bits * math.log(2)),
    ]


def other_measure(
    score: Callable[[list[Counts], Impurity], float], branches: Branches, measure: Measure
) -> Mistake:
    """The same score, worked with Gini in place of entropy or the other way round."""
    name, other = (
        ("gini-for-entropy", GINI) if measure is ENTROPY else ("entropy-for-gini", ENTROPY)
    )
    return Mistake(name, score(list(branches.values()), other.of), steers=False)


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
        Mistake("classes-assumed-even", math.log2(len(p)), steers=False),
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
        Mistake("classes-assumed-even", 1 - 1 / sum(map(bool, counts)), steers=False),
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
    """With a `label`, as one stage among several features', whose values may share names."""
    names = [f"{feature} = {value}" if label else value for value in branches]
    return weighted_step(working, label, feature, branches, measure, names)


def weighted_step(
    working: Working,
    label: str,
    split: str,
    branches: Branches,
    measure: Measure,
    names: Sequence[str],
) -> Step:
    """Each branch's impurity, and then their weighted sum."""
    if len(branches) > MAX_BRANCHES_WORKED:
        return _many_branches_step(working, label, split, branches, measure)
    parts = [
        impurity_step(working, label or "Branches", name, counts, measure)
        for name, counts in zip(names, branches.values(), strict=True)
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
        f"{measure.symbol}(S|{split})",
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


def _many_branches_step(
    working: Working, label: str, split: str, branches: Branches, measure: Measure
) -> Step:
    """Tiny branches are mostly pure, so only the mixed ones are written out."""
    total = sum(map(sum, branches.values()))
    mixed = {name: counts for name, counts in branches.items() if max(counts) < sum(counts)}
    terms = []
    for name, counts in mixed.items():
        part = impurity_step(working, label or "Branches", name, counts, measure)
        terms.append(f"({sum(counts)}/{total})·{part}")
    return working.add(
        label or "Weighted",
        f"{measure.symbol}(S|{split})",
        " + ".join(terms) or 0,
        splits.remainder(list(branches.values()), measure.of),
        remark=(
            ("The other branches are pure." if mixed else "every branch is pure")
            if len(mixed) < len(branches)
            else ""
        ),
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
            other_measure(splits.gain, branches, measure),
            *(wrong_bases(gain) if measure is ENTROPY else []),
        ],
    )


def ratio_steps(
    working: Working, parent: Step, gain: Step, feature: str, branches: Branches, label: str = ""
) -> Step:
    counts = list(branches.values())
    sizes, bits = [sum(each) for each in counts], splits.split_information(counts)
    equal = len(set(sizes)) == 1
    cost = working.add(
        label or "Split info",
        f"SI({feature})",
        f"log₂({len(sizes)})" if equal else ENTROPY.written(sizes),
        bits,
        formula="SI = the entropy of the branches' sizes",
        remark=(f"{len(sizes)} equal branches" if equal else ""),
        mistakes=[*wrong_bases(bits), Mistake("classes-for-sizes", parent.value)],
    )
    return working.add(
        label or "Ratio",
        f"Ratio({feature})",
        f"{gain} / {cost}",
        splits.gain_ratio(counts),
        formula="Gain ratio = gain / split information",
        mistakes=[
            Mistake("plain-gain", gain.value),
            Mistake("split-information-given", bits),
            Mistake("divided-by-parent", gain.value / parent.value),
            Mistake("divided-by-branches", gain.value / len(sizes)),
        ],
    )
