from itertools import combinations
from math import log2


def entropy_of(counts, r):
    shares = [r(n / sum(counts)) for n in counts if n]
    return r(-sum(r(p * r(log2(p))) for p in shares))


def gini_of(counts, r):
    return r(1 - sum(r(r(n / sum(counts)) ** 2) for n in counts))


def remainder_of(branches, impurity, r):
    total = sum(map(sum, branches))
    return r(sum(r(r(sum(counts) / total) * impurity(counts, r)) for counts in branches))


def gain_of(branches, impurity, r):
    parent = [sum(column) for column in zip(*branches, strict=True)]
    return r(impurity(parent, r) - remainder_of(branches, impurity, r))


def tally(rows, target):
    labels = [row[target] for row in rows]
    return [labels.count(label) for label in set(labels)]


def split(rows, feature, target):
    classes = {row[target] for row in rows}
    return [
        [sum((row[feature], row[target]) == (value, label) for row in rows) for label in classes]
        for value in {row[feature] for row in rows}
    ]


def node_rows(given):
    return [row for row in given["rows"] if given.get("where", {}).items() <= row.items()]


def counts_in(given):
    return tally(given["rows"], given["target"]) if "rows" in given else given["counts"]


def branches_in(given):
    if "rows" in given:
        return split(node_rows(given), given["feature"], given["target"])
    return list(given["branches"].values())


def ratio_of(branches, r):
    return r(gain_of(branches, entropy_of, r) / entropy_of([sum(counts) for counts in branches], r))


def measure_in(given):
    return gini_of if given["measure"].startswith("Gini") else entropy_of


def rivals_in(given):
    if "rows" in given:
        return {name: split(node_rows(given), name, given["target"]) for name in given["features"]}
    return {name: list(branches.values()) for name, branches in given["features"].items()}


def code_length(given, r):
    counts, bound = given["counts"], entropy_of(given["counts"], r)
    if not given["code"]:
        return sum(counts) * bound
    return (
        r(sum(n * len(word) for n, word in zip(counts, given["code"], strict=True)) / sum(counts))
        - bound
    )


def best_feature(given, r):
    rivals = rivals_in(given)
    return max(rivals, key=lambda name: gain_of(rivals[name], measure_in(given), r))


def id_trap(given, r):
    if "counts" in given:
        return r(entropy_of(given["counts"], r) / r(log2(sum(given["counts"]))))
    rivals = rivals_in(given)
    return max(rivals, key=lambda name: ratio_of(rivals[name], r))


def threshold(given, r):
    def gain(t):
        rows = [row | {"low?": row[given["feature"]] <= t} for row in given["rows"]]
        return gain_of(split(rows, "low?", given["target"]), measure_in(given), r)

    return max(sorted({row[given["feature"]] for row in given["rows"]})[:-1], key=gain)


def binary_split(given, r):
    branches = given["branches"]

    def pooled(values):
        return [sum(column) for column in zip(*(branches[value] for value in values), strict=True)]

    sides = [side for size in range(1, len(branches)) for side in combinations(branches, size)]
    return ", ".join(
        min(
            sides,
            key=lambda side: remainder_of(
                [pooled(side), pooled(branches.keys() - side)], gini_of, r
            ),
        )
    )


def missing_gain(given, r):
    branches = list(given["branches"].values())
    known = sum(map(sum, branches))
    return r(r(known / (known + sum(given["gaps"]))) * gain_of(branches, entropy_of, r))


def variance_reduction(given, r):
    def variance(values):
        mean = r(sum(values) / len(values))
        return r(sum(r((value - mean) ** 2) for value in values) / len(values))

    groups = list(given["branches"].values())
    everyone = [value for group in groups for value in group]
    return variance(everyone) - sum(
        r(r(len(group) / len(everyone)) * variance(group)) for group in groups
    )


BY_HAND = {
    "information": lambda given, r: sum(r(log2(r(given["total"] / n))) for n in given["matching"]),
    "entropy": lambda given, r: entropy_of(counts_in(given), r),
    "gini": lambda given, r: gini_of(counts_in(given), r),
    "code-length": code_length,
    "remainder": lambda given, r: remainder_of(branches_in(given), measure_in(given), r),
    "gain": lambda given, r: gain_of(branches_in(given), entropy_of, r),
    "gini-gain": lambda given, r: gain_of(branches_in(given), gini_of, r),
    "gain-ratio": lambda given, r: ratio_of(branches_in(given), r),
    "best-feature": best_feature,
    "threshold": threshold,
    "binary-split": binary_split,
    "id-trap": id_trap,
    "missing-gain": missing_gain,
    "variance-reduction": variance_reduction,
}
