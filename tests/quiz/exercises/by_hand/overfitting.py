from fractions import Fraction
from math import sqrt


def best_depth(given, r):
    if "fold_errors" in given:
        errors = [r(sum(row) / len(row) / given["fold_size"]) for row in given["fold_errors"]]
    else:
        errors = [100 - x if given["measure"] == "accuracy" else x for x in given["validation"]]
    return min(zip(errors, map(int, given["depths"]), strict=True))[1]


def children(node):
    return list(node.get("branches", {}).values())


def leaves(node):
    return [leaf for child in children(node) for leaf in leaves(child)] or [node]


def counts(node, part="training"):
    return [sum(leaf[part][label] for leaf in leaves(node)) for label in (0, 1)]


def errors_as_leaf(node):
    first, second = counts(node)
    assert first != second
    return counts(node, "validation")[1 if first > second else 0]


def pruned(node):
    """The validation errors after pruning, and the tests that are left."""
    below = [pruned(child) for child in children(node)]
    errors = sum(count for count, _ in below)
    if not below or errors_as_leaf(node) <= errors:
        return errors_as_leaf(node), []
    return errors, [node["test"], *(test for _, tests in below for test in tests)]


def reduced_error(given, r):
    tree = given["tree"]
    if given["asked"] == "errors":
        return f"{sum(map(errors_as_leaf, leaves(tree)))}, {errors_as_leaf(tree)}"
    _, tests = pruned(tree)
    if given["asked"] == "verdict":
        return "keep" if tests else "prune"
    return ", ".join(tests) or "none"


def links(node, rows, r):
    if children(node):
        saved = r(min(counts(node)) / rows) - r(sum(min(counts(n)) for n in leaves(node)) / rows)
        yield r(saved / (len(leaves(node)) - 1))
    for child in children(node):
        yield from links(child, rows, r)


def cost_complexity(given, r):
    if given["asked"] == "alpha":
        return min(links(given["tree"], sum(counts(given["tree"])), r))
    rows, alpha = given["rows"], given["alpha"]
    if given["asked"] == "cost":
        return r(r(given["errors"] / rows) + r(alpha * (given["nodes"] - given["tests"])))
    return min(
        (Fraction(t["errors"], rows) + Fraction(str(alpha)) * t["leaves"], t["leaves"], name)
        for name, t in given["trees"].items()
    )[2]


def limit(both, z, r):
    n = sum(both)
    f = r(min(both) / n)
    root = r(sqrt(r(f * (1 - f) / n + z * z / (4 * n * n))))
    return r(r(f + r(z * z / (2 * n)) + r(z * root)) / r(1 + z * z / n))


def pessimistic(given, r):
    if given["asked"] == "limit":
        return limit(given["counts"], given["z"], r)
    whole, parts = counts(given["tree"]), [counts(leaf) for leaf in leaves(given["tree"])]
    if "penalty" in given:
        cut = min(whole) + given["penalty"]
        kept = sum(min(part) + given["penalty"] for part in parts)
    else:
        cut = limit(whole, given["z"], r)
        kept = sum(r(r(sum(part) / sum(whole)) * limit(part, given["z"], r)) for part in parts)
    return "prune" if cut <= kept else "keep"


def chi_square(given, r):
    table = list(given["branches"].values())
    totals = [sum(column) for column in zip(*table, strict=True)]
    statistic = 0
    for row in table:
        for observed, total in zip(row, totals, strict=True):
            expected = r(sum(row) * r(total / sum(totals)))
            statistic += r((observed - expected) ** 2 / expected)
    if "critical" not in given:
        return r(statistic)
    freedom = (len(table) - 1) * (len(totals) - 1)
    passed = sum(statistic > values[freedom - 1] for values in given["critical"].values())
    return (["no", "yes"] if len(given["critical"]) == 1 else ["neither", "5% only", "both"])[
        passed
    ]


def data_split(given, r):
    if "percentages" in given:
        held = {n: given["rows"] * given["percentages"][n] // 100 for n in ("validation", "test")}
        return held.get(given["asked"], given["rows"] - sum(held.values()))
    if given["asked"] == "trees":
        return given["depths"] * given["folds"] + 1
    return r((given["rows"] - given["test_rows"]) / given["folds"]) * (given["folds"] - 1)


BY_HAND = {
    "best-depth": best_depth,
    "reduced-error": reduced_error,
    "cost-complexity": cost_complexity,
    "pessimistic-error": pessimistic,
    "chi-square": chi_square,
    "data-split": data_split,
}
