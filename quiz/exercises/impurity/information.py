"""The information that an event carries, in bits."""

from engine import impurity
from quiz.document.blocks import Block
from quiz.problem.examples import summary
from quiz.problem.kit import ENTROPY, Draw, Mistake, Problem, Step, Working, numeric
from quiz.working.splits import wrong_bases


def make(draw: Draw) -> Problem:
    """Level 1 tells one row's class, level 2 rules a class out, and level 3 tells two rows'."""
    size = draw.choice((8, 16, 32)) if draw.special else draw.randint(6, 40)
    sample = draw.table(draw.sizes(size, 2 if draw.level == 1 else 3, 2), {}, counts_only=True)
    total, counts = len(sample.rows), dict(zip(sample.classes, sample.counts, strict=True))
    draw.require(sum(map(bool, counts.values())) > 1, "it has only one class")
    told = draw.sample(sample.classes, 2 if draw.level == 3 else 1)
    matching = [total - counts[label] if draw.level == 2 else counts[label] for label in told]
    news = (
        f"One is drawn at random, and you learn that its {sample.target} is "
        f"{'not ' * (draw.level == 2)}{told[0]}."
    )
    if draw.level == 3:
        news = (
            "Two are drawn at random, with replacement. "
            f"You learn that the first's {sample.target} is {told[0]} and the second's {told[1]}."
        )
    working = Working()
    parts = [
        _information_step(working, f"{'not ' * (draw.level == 2)}{label}", count, total)
        for label, count in zip(told, matching, strict=True)
    ]
    if len(parts) > 1:
        first, second = parts
        bits = first.value + second.value
        slips = [
            *wrong_bases(bits),
            Mistake("minus-dropped", -bits),
            Mistake("information-multiplied", first.value * second.value),
        ]
        working.add(
            "Together",
            "I",
            f"{first} + {second}",
            bits,
            formula="Independent news adds up.",
            mistakes=slips,
        )
    question = f"How much information is that? {ENTROPY.unit}"
    prompt: list[Block] = [f"There are {summary(sample)} {news} {question}"]
    given = {"matching": matching, "total": total, "target": sample.target}
    idea = "The less likely the news was, the more it tells you. Start from its probability."
    meaning = "For comparison, the toss of a fair coin carries 1 bit."
    return numeric(prompt, given, working, idea, meaning)


def _information_step(working: Working, news: str, count: int, total: int) -> Step:
    p = count / total
    bits = float(impurity.information(p))
    slips = [
        *wrong_bases(bits),
        Mistake("minus-dropped", -bits),
        Mistake("one-over-p", 1 / p),
        Mistake("weighted-by-p", p * bits),
    ]
    return working.add(
        "Information",
        f"I({news})",
        f"−log₂({count}/{total})",
        bits,
        formula="I = −log₂ p",
        mistakes=slips,
    )
