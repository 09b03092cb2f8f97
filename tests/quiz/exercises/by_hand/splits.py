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


BY_HAND = {
    "entropy": lambda given, r: entropy_of(counts_in(given), r),
    "gini": lambda given, r: gini_of(counts_in(given), r),
    "gain": lambda given, r: gain_of(branches_in(given), entropy_of, r),
    "gini-gain": lambda given, r: gain_of(branches_in(given), gini_of, r),
}
