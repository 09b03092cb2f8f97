from collections import Counter
from itertools import combinations, product
from math import prod


def commonest(votes):
    (winner, most), *others = Counter(votes).most_common()
    assert all(count < most for _, count in others)
    return winner


def vote(given, r):
    if given["asked"] == "hard":
        return commonest(given["votes"])
    if given["asked"] == "soft":
        sums = [sum(r(leaf[n] / sum(leaf)) for leaf in given["leaves"]) for n in range(3)]
        return given["classes"][sums.index(max(sums))]
    chances = given["probabilities"]
    hard, soft = commonest(p > 0.5 for p in chances), r(sum(chances) / len(chances)) > 0.5
    return "both" if hard and soft else "hard only" if hard else "soft only" if soft else "neither"


def bootstrap(given, r):
    rows = given["rows"]
    if "sample" in given:
        return ", ".join(str(n) for n in range(1, rows + 1) if str(n) not in given["sample"])
    out = r(r((rows - 1) / rows) ** given["draws"])
    chance = 1 - out if given["in_bag"] else out
    return r(chance * rows if given["asked"] == "expected" else chance)


def unseen_votes(row, samples, predictions):
    return [vote for sample, vote in zip(samples, predictions, strict=True) if row not in sample]


def out_of_bag(given, r):
    if "row" in given:
        return commonest(unseen_votes(given["row"], given["samples"], given["predictions"]))
    wrong = [
        commonest(votes) != truth
        for row, truth in enumerate(given["truth"], 1)
        if (votes := unseen_votes(row, given["samples"], given["predictions"][row - 1]))
    ]
    return r(sum(wrong) / len(wrong))


def majority(given, r):
    chances, by_count = given["accuracies"], Counter()
    for rights in product((True, False), repeat=len(chances)):
        pairs = zip(chances, rights, strict=True)
        by_count[sum(rights)] += prod(p if right else 1 - p for p, right in pairs)
    return r(sum(r(chance) for count, chance in by_count.items() if count > len(chances) / 2))


def feature_subset(given, r):
    if given["wanted"] == 1:
        miss = 1 - r(given["offered"] / given["features"])
    else:
        draws = list(combinations(range(given["features"]), given["offered"]))
        miss = r(sum(min(drawn) >= given["wanted"] for drawn in draws) / len(draws))
    return r(1 - r(miss ** given["splits"]))


BY_HAND = {
    "vote": vote,
    "bootstrap": bootstrap,
    "out-of-bag": out_of_bag,
    "majority-accuracy": majority,
    "feature-subset": feature_subset,
}
