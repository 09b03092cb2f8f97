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


BY_HAND = {"precision": precision, "recall": recall, "f1": f1}
