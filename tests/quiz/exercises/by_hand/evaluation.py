from fractions import Fraction
from itertools import pairwise


def pairs_in(given):
    if "truth" in given:
        return list(zip(given["truth"], given["predicted"], strict=True))
    return [
        (truth, predicted)
        for truth, row in zip(given["classes"], given["matrix"], strict=True)
        for predicted, count in zip(given["classes"], row, strict=True)
        for _ in range(count)
    ]


def precision(given, r):
    called = [truth for truth, predicted in pairs_in(given) if predicted == given["positive"]]
    return r(called.count(given["positive"]) / len(called))


def recall(given, r):
    truly = [predicted for truth, predicted in pairs_in(given) if truth == given["positive"]]
    return r(truly.count(given["positive"]) / len(truly))


def f1(given, r):
    p, q = precision(given, r), recall(given, r)
    return r(r(2 * p * q) / r(p + q))


def accuracy(given, r):
    pairs = pairs_in(given)
    return r(sum(truth == predicted for truth, predicted in pairs) / len(pairs))


def confusion(given, r):
    pairs, classes = pairs_in(given), given["classes"]
    if not given["every_class"]:
        pairs = [tuple(label == given["positive"] for label in pair) for pair in pairs]
        classes = [True, False]
    return " ".join(str(pairs.count((truth, called))) for truth in classes for called in classes)


def imbalance(given, r):
    pairs = pairs_in(given)
    guess = r(sum(truth != given["positive"] for truth, _ in pairs) / len(pairs))
    return r(accuracy(given, r) - guess) if given["compare"] else guess


def missing_cell(given, r):
    """Tries every matrix, which also shows that only one fits."""
    known, asked = given["known"], given["asked"]
    if "rows" in known:
        positives, negatives = known["positives"], known["rows"] - known["positives"]
        matrices = [
            {"TP": tp, "FN": positives - tp, "FP": fp, "TN": negatives - fp}
            for tp in range(1, positives + 1)
            for fp in range(negatives + 1)
            if tp == Fraction(given["metrics"]["recall"]) * positives
        ]
    else:
        matrices = [known | {asked: count} for count in range(1, 400)]
    stated = {name: Fraction(value) for name, value in given["metrics"].items()}
    (found,) = (m for m in matrices if stated.items() <= exact_metrics(m).items())
    return found[asked]


def exact_metrics(m):
    p, q = Fraction(m["TP"], m["TP"] + m["FP"]), Fraction(m["TP"], m["TP"] + m["FN"])
    right = Fraction(m["TP"] + m["TN"], sum(m.values()))
    return {"precision": p, "recall": q, "f1": 2 * p * q / (p + q), "accuracy": right}


def roc_point(given, r):
    if "scores" in given:
        rows = [(t, s >= given["threshold"]) for t, s in scores_in(given)]
    else:
        rows = [(t, p == given["positive"]) for t, p in pairs_in(given)]
    negatives = [called for truth, called in rows if truth != given["positive"]]
    positives = [called for truth, called in rows if truth == given["positive"]]
    return ", ".join(str(r(sum(side) / len(side))) for side in (negatives, positives))


def scores_in(given):
    return list(zip(given["truth"], given["scores"], strict=True))


def auc(given, r):
    if "points" in given:
        lines = pairwise(given["points"])
        return r(sum(r((x1 - x0) * (y0 + y1) / 2) for (x0, y0), (x1, y1) in lines))
    positives = [score for truth, score in scores_in(given) if truth == given["positive"]]
    negatives = [score for truth, score in scores_in(given) if truth != given["positive"]]
    marks = [1 if p > n else 0.5 if p == n else 0 for p in positives for n in negatives]
    return r(sum(marks) / len(marks))


BY_HAND = {
    "confusion": confusion,
    "precision": precision,
    "recall": recall,
    "f1": f1,
    "accuracy": accuracy,
    "imbalance": imbalance,
    "missing-cell": missing_cell,
    "roc-point": roc_point,
    "auc": auc,
}
