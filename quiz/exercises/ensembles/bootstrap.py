"""Which rows a bootstrap sample holds, and which it leaves out."""

from engine.ensembles import chance_left_out
from quiz.document.blocks import Block, Figure
from quiz.document.numbers import listed, percent
from quiz.exercises.option_names import rows_left_out
from quiz.marking.subsets import Subset
from quiz.problem.kit import Draw, Mistake, Problem, Step, Working, numeric

FEW_ROWS = 12  # with more, a rounded 1 − 1/n is too coarse to raise to a power
MISSED = "A row is left out only if every draw misses it, and the draws are independent."
EXACTLY = "Use the exact formula, not its limit for large tables."


def make(draw: Draw) -> Problem:
    """Level 1 reads a sample, level 2 finds a row's chance, and level 3 an expected count."""
    return (_rows_left_out, _row_chance, _expected_rows)[draw.level - 1](draw)


def _rows_left_out(draw: Draw) -> Problem:
    rows, opening = draw.rows_at_hand(draw.randint(7, 10))
    if rows > 14:
        rows, opening = 10, f"{opening} Take just the first 10."
    numbers = [str(row) for row in range(1, rows + 1)]
    sample = draw.choices(numbers, k=rows)
    out = [row for row in numbers if row not in sample]
    draw.require(out, "it has too few rows to sample")
    working = Working()
    drawn = working.count("In the bag", "different rows drawn", rows - len(out))
    working.say("In the bag", f"They are {listed(row for row in numbers if row in sample)}.")
    working.count("Left out", "rows never drawn", len(out), sum=f"{rows} − {drawn}")
    prompt: list[Block] = [
        f"{opening} The rows are numbered 1 to {rows}, and one tree's bootstrap sample is:",
        Figure(["  ".join(sample)]),
        "Which rows are out of the bag for this tree?",
    ]
    given = {"asked": "rows left out", "rows": rows, "sample": sample}
    answer = Subset(numbers, frozenset(out), wording=rows_left_out(numbers))
    idea = "The bag is the sample. Go through the rows, and see whether each was ever drawn."
    meaning = (
        f"The tree never sees {percent(len(out) / rows)} of the rows, so they can test it. "
        "For a large table that share is about 37%."
    )
    mistakes = [
        Mistake("in-and-out-swapped", frozenset(sample)),
        Mistake("repeats-for-left-out", frozenset(r for r in sample if sample.count(r) > 1)),
    ]
    return Problem(prompt, given, working, answer, idea, meaning, mistakes)


def _row_chance(draw: Draw) -> Problem:
    rows, opening = draw.rows_at_hand(draw.randint(3, FEW_ROWS))
    working, inside = Working(), draw.settled((True, False))
    last = _left_out_step(working, rows, rows)
    if inside:
        last = working.add("In the bag", "P(drawn at least once)", f"1 − {last}", 1 - last.value)
        last.mistakes = [
            Mistake("in-and-out-swapped", 1 - last.value),
            Mistake("one-draw-only", 1 / rows),
            Mistake("draw-chances-added", 1),
        ]
    event = "appears in it at least once" if inside else "is left out of it"
    prompt = (
        f"{opening} A bootstrap sample makes {rows} draws from them, with replacement. What is "
        f"the chance that a given row {event}? {EXACTLY} Give 3 decimals."
    )
    limit = "1 − 1/e ≈ 0.632" if inside else "1/e ≈ 0.368"
    given = {"asked": "chance", "rows": rows, "draws": rows, "in_bag": inside}
    return numeric([prompt], given, working, MISSED, f"As the table grows, this tends to {limit}.")


def _expected_rows(draw: Draw) -> Problem:
    rows, opening = draw.rows_at_hand(draw.choice((8, 10, 20, 25, 40, 50)))
    draws = max(2, round(rows * draw.choice((0.5, 0.6, 0.75, 0.8, 1, 1))))
    working, inside = Working(), draw.settled((True, False))
    out = _left_out_step(working, rows, draws)
    value, places = rows * (1 - out.value if inside else out.value), 2 if rows <= 50 else 1
    working.add(
        "Expected",
        "different rows drawn" if inside else "rows left out",
        f"{rows}·(1 − {out})" if inside else f"{rows}·{out}",
        value,
        formula="expected count = rows × the chance for one row",
        places=places,
        mistakes=[
            Mistake("in-and-out-swapped", rows - value),
            Mistake("repeats-ignored", draws if inside else rows - draws),
            Mistake("chance-for-count", value / rows),
        ],
    )
    counted = "different rows it holds" if inside else "rows that it leaves out"
    prompt = (
        f"{opening} One tree's sample makes {draws} draws from them, with replacement. What is the "
        f"expected number of {counted}? {EXACTLY} Give "
        f"{'2 decimals' if rows <= 50 else '1 decimal'}."
    )
    meaning = (
        f"Some draws are repeats, so on average the tree sees {percent(1 - out.value)} of the rows."
    )
    given = {"asked": "expected", "rows": rows, "draws": draws, "in_bag": inside}
    return numeric([prompt], given, working, MISSED, meaning)


def _left_out_step(working: Working, rows: int, draws: int) -> Step:
    miss: Step | str = f"(1 − 1/{rows})"
    if rows <= FEW_ROWS:
        miss = working.add("One draw", "P(one draw misses it)", f"1 − 1/{rows}", 1 - 1 / rows)
    value = chance_left_out(rows, draws)
    return working.add(
        "Every draw",
        "P(left out)",
        f"{miss}^{draws}",
        value,
        formula="P(left out) = (1 − 1/rows)^draws",
        mistakes=[Mistake("in-and-out-swapped", 1 - value), Mistake("one-draw-only", 1 - 1 / rows)],
    )
