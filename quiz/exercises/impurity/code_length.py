"""How few bits a message needs."""

import math

from quiz.document.blocks import Block, Figure, Grid
from quiz.document.numbers import listed
from quiz.problem.kit import ENTROPY, Draw, Mistake, Problem, Working, numeric
from quiz.working.splits import impurity_step, wrong_bases

# Prefix codes for each size of alphabet, shortest words first.
CODES = {
    3: (("0", "10", "11"),),
    4: (("0", "10", "110", "111"), ("00", "01", "10", "11")),
    5: (("0", "10", "110", "1110", "1111"), ("00", "01", "10", "110", "111")),
}
BOUND = "Entropy is the fewest bits per symbol that any code can average."


def make(draw: Draw) -> Problem:
    """Level 1 asks for the bound, and levels 2 and 3 for how far a code falls short of it."""
    draw.without_table("a message and a code")
    size = draw.choice((3, 4) if draw.level < 3 else (4, 5))
    symbols = draw.choice(("ABCDE", "NESWX", "RGBYK", "ACGTN"))[:size]
    counts = sorted(draw.sizes(draw.randint(12, 20 if draw.level == 3 else 40), size), reverse=True)
    code, total, working = draw.choice(CODES[size]), sum(counts), Working()
    given = {"counts": counts, "code": code if draw.level > 1 else None}
    tally = listed(f"{count} {symbol}" for symbol, count in zip(symbols, counts, strict=True))
    prompt: list[Block] = [f"A message of {total} symbols holds {tally}."]
    if draw.level == 3:
        message = draw.sample(symbols, total, counts=counts)
        prompt = [f"Here is a message of {total} symbols.", Figure([" ".join(message)])]
        working.say("Count", f"{tally}.")
    entropy = impurity_step(working, "Entropy", "symbol", counts, ENTROPY)
    independent = "Take symbols as independent, with these frequencies."
    if draw.level == 1:
        least = total * entropy.value
        slips = [
            *wrong_bases(least),
            Mistake("per-symbol-only", entropy.value),
            Mistake("fixed-length", total * math.ceil(math.log2(size))),
        ]
        working.add(
            "Message",
            "bits",
            f"{total}·{entropy}",
            least,
            formula="symbols × H",
            places=1,
            mistakes=slips,
        )
        question = (
            "What is the entropy bound on the whole message's length, in bits? Give 1 decimal; "
            "within 0.5 is right."
        )
        meaning = "No code can average fewer bits for such messages, and long ones can come close."
        return numeric([f"{prompt[0]} {independent} {question}"], given, working, BOUND, meaning)
    lengths = [len(word) for word in code]
    mean = working.add(
        "Code",
        "mean length",
        f"({' + '.join(f'{n}·{bits}' for n, bits in zip(counts, lengths, strict=True))}) / {total}",
        sum(n * bits for n, bits in zip(counts, lengths, strict=True)) / total,
        formula="Σ count · length of word / symbols",
        mistakes=[Mistake("lengths-not-weighted", sum(lengths) / size)],
    )
    waste = max(0, mean.value - entropy.value)
    slips = [
        Mistake("mean-length-given", mean.value),
        Mistake("bound-given", entropy.value),
        Mistake("lengths-not-weighted", sum(lengths) / size - entropy.value),
        *(Mistake(slip.name, mean.value - slip.value) for slip in wrong_bases(entropy.value)),
    ]
    working.add("Excess", "excess", f"{mean} − {entropy}", waste, mistakes=slips)
    question = (
        f"By how many bits per symbol does this code exceed the entropy bound? {ENTROPY.unit}"
    )
    prompt += [Grid(["Symbol", *symbols], [["Word", *code]]), f"{independent} {question}"]
    meaning = "A code meets the bound only when every word is −log₂ p bits long."
    return numeric(prompt, given, working, BOUND, meaning)
