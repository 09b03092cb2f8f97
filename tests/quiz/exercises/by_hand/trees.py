import json
import re
from itertools import combinations, product

from tests.quiz.exercises.by_hand.splits import entropy_of, gain_of, gini_of, ratio_of, split


def predict(tree, row):
    while isinstance(tree, dict):
        value = row[tree["feature"]]
        if tree["threshold"] is None:
            tree = tree["children"][[value in group for group in tree["groups"]].index(True)]
        else:
            tree = tree["children"][value > tree["threshold"]]
    return tree


def classify(given, r):
    if "row" in given:
        return predict(given["tree"], given["row"])
    return sum(predict(given["tree"], row) != row[given["target"]] for row in given["rows"])


def holds(formula, values):
    """Works brackets from the inside out."""
    text = "".join(
        str(int(values[word])) if word in values else word for word in re.split(r"(\w+)", formula)
    )
    rules = {
        r"\((\d)\)": lambda a: a,
        r"NOT (\d)": lambda a: not a,
        r"(\d) AND (\d)": lambda a, b: a and b,
        r"(\d) XOR (\d)": lambda a, b: a != b,
        r"(\d) OR (\d)": lambda a, b: a or b,
    }
    while len(text) > 1:
        found, rule = next(
            (m, rule) for pattern, rule in rules.items() if (m := re.search(pattern, text))
        )
        text = text.replace(found[0], str(int(rule(*map(int, found.groups())))), 1)
    return text == "1"


def boolean_tree(given, r):
    names = given["variables"]

    def full_tree(values):
        if len(values) == len(names):
            return holds(given["formula"], dict(zip(names, values, strict=True)))
        return (
            f"{names[len(values)]}(True: {full_tree([*values, True])}, False: "
            f"{full_tree([*values, False])})"
        )

    def agrees(formula, values):
        row = {name: json.dumps(value) for name, value in values.items()}
        return predict(given["tree"], row) == json.dumps(holds(formula, values))

    if "formula" in given:
        return full_tree([])
    cases = [
        dict(zip(names, values, strict=True))
        for values in product((False, True), repeat=len(names))
    ]
    (formula,) = [
        option for option in given["options"] if all(agrees(option, case) for case in cases)
    ]
    return formula


def commonest(rows, target):
    labels = [row[target] for row in rows]
    return max(labels, key=labels.count)


def ways(rows, feature, binary):
    """Each split of a column, as its branches' typed edges and their rows."""
    values = sorted({row[feature] for row in rows})
    if not isinstance(values[0], str):
        return [
            {
                f"<={t}": [x for x in rows if x[feature] <= t],
                f">{t}": [x for x in rows if x[feature] > t],
            }
            for t in values[:-1]
        ]
    groupings = [[(value,) for value in values]] * (len(values) > 1)
    if binary:
        sides = [side for size in range(1, len(values)) for side in combinations(values, size)]
        groupings = [[side, set(values) - set(side)] for side in sides]
    return [
        {
            "|".join(map(json.dumps, group)): [x for x in rows if x[feature] in group]
            for group in groups
        }
        for groups in groupings
    ]


def choose(rows, target, algorithm, r):
    """The best (feature, way), or None at a leaf."""

    def counts(way):
        return split(
            [row | {"edge": edge} for edge, part in way.items() for row in part], "edge", target
        )

    def gain(way):
        return round(gain_of(counts(way), gini_of if algorithm == "cart" else entropy_of, r), 9)

    offers = [(name, ways(rows, name, algorithm == "cart")) for name in rows[0] if name != target]
    offers = [(name, max(found, key=gain)) for name, found in offers if found]
    if not offers or len({row[target] for row in rows}) == 1:
        return None
    return max(
        offers, key=lambda o: ratio_of(counts(o[1]), r) if algorithm == "c45" else gain(o[1])
    )


def build_tree(given, r):
    def grow(rows):
        if not (best := choose(rows, given["target"], given["algorithm"], r)):
            return json.dumps(commonest(rows, given["target"]))
        branches = ", ".join(f"{edge}: {grow(part)}" for edge, part in best[1].items())
        return f"{json.dumps(best[0])}({branches})"

    return grow(given["rows"])


def next_step(given, r):
    rows = given["rows"]
    for name, value in given["where"].items():
        if not (below := [row for row in rows if row[name] == value]):
            return f"leaf: {commonest(rows, given['target'])}"
        rows = below
    best = choose(rows, given["target"], "id3", r)
    return f"split on {best[0]}" if best else f"leaf: {commonest(rows, given['target'])}"


def greedy_gap(given, r):
    target = given["target"]

    def cost(rows, depth, greedy):
        """(errors, leaves)"""
        as_leaf = sum(row[target] != commonest(rows, target) for row in rows), 1
        best = depth and choose(rows, target, "id3", lambda x: x)
        if not best:
            return as_leaf
        tried = [best[1]] if greedy else [way for name in "ABC" for way in ways(rows, name, False)]
        costs = [[cost(part, depth - 1, greedy) for part in way.values()] for way in tried]
        return min(tuple(map(sum, zip(*parts, strict=True))) for parts in costs)

    id3, best = (cost(given["rows"], given["depth"] or 9, greedy) for greedy in (True, False))
    return id3[0] - best[0] if given["depth"] else id3[1] - best[1]


BY_HAND = {
    "classify": classify,
    "boolean-tree": boolean_tree,
    "next-step": next_step,
    "build-tree": build_tree,
    "greedy-gap": greedy_gap,
}
