import textwrap

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cards.transfer.raw_notes.read import looks_like_notes, read_notes
from tests.shared import SHARED, needs_shared

BIOLOGY = [
    (
        "What does a ribosome do?",
        ["It builds proteins from amino acids, as messenger RNA directs."],
    ),
    ("Osmosis", ["Water crosses a membrane towards the saltier side.", "• needs no energy"]),
    (
        "A red blood cell is dropped into distilled water and left there. What happens to it?",
        ["It swells and bursts.", "Why?", "Water enters faster than it can leave."],
    ),
    (
        "What are the pros and cons of asexual reproduction?",
        ["Advantages", "- fast", "Disadvantages", "- no variation"],
    ),
    ("Describe the stages of mitosis.", ["1. Prophase", "2. Metaphase", "3. Anaphase"]),
    ("Why are cells small? Give one reason.", ["Volume outgrows surface.", "So what?", "Slow."]),
    ("Name three organelles.", ["Nucleus", "Golgi body", "Lysosome"]),
]
HISTORY = [
    ("When did the Bastille fall?", ["14 July 1789"]),
    ("who were the sans-culottes?", ["Working people of Paris.", "→ radical"]),
    ("Causes of the Terror", ["• war abroad", "• revolt at home", "Examples", "• the Vendée"]),
    (
        "What were the three estates?",
        ["Clergy", "• prayed", "Nobility", "• fought", "Commoners", "• paid"],
    ),
    ("The Directory", ["Five men governed. Did it last? Not for long."]),
    ("How do historians date a pamphlet?", ["Compare its paper with dated stock."]),
    ("State the aim of the Concordat.", ["Peace with Rome.", "In particular:", "• bishops"]),
]
NETWORKS = [
    ("What is a port?", ["A number that picks a process.", "Is it always open?", "No."]),
    ("Explain the handshake.", ["1. SYN", "2. SYN-ACK", "3. ACK"]),
    ("Latency", ["The time one packet takes.", "Typical Values", "• 20 ms"]),
    ("What does DNS do?", ["A4 paper is no part of it."]),
]


def sides(text):
    return [(f.note.front.split(), f.note.back.split()) for f in read_notes(text).found]


def expected(chapter):
    return [(front.split(), " ".join(back).split()) for front, back in chapter]


@pytest.mark.parametrize("chapter", [BIOLOGY, HISTORY])
@pytest.mark.parametrize("width", [50, 72, 999])
@pytest.mark.parametrize("gaps", [("\n\n", "\n\n"), ("\n", "\n\n"), ("\n", "\n")])
@pytest.mark.parametrize("label", ["", "A: "])
def test_prose_in_any_layout(chapter, width, gaps, label):
    within, between = gaps
    cards = [
        within.join(textwrap.fill(line, width) for line in (front, label + first, *rest))
        for front, (first, *rest) in chapter
    ]
    text = between.join(["Revision notes", *cards])
    assert sides(text) == expected(chapter)
    assert read_notes(text).skipped == [("line 1", "a title", "Revision notes")]
    assert looks_like_notes(text)


@pytest.mark.parametrize("chapter", [BIOLOGY, HISTORY, NETWORKS])
@pytest.mark.parametrize("gap", ["\n", "\n\n"])
@pytest.mark.parametrize(
    "shape",
    [
        "Question {0}\n{1}\nAnswer {0}\n{2}",
        "QUESTION {0}: {1}\nanswer {0}: {2}",
        "Q{0}. {1}\nA{0}: {2}",
        "Question {0}\n{1}\n{2}",
        "{0}. {1}\n{2}",
        "{0}) {1}\nAnswer: {2}",
        "Q: {1}\nA: {2}",
    ],
)
def test_labelled_blocks(chapter, gap, shape):
    cards = [shape.format(n, front, "\n".join(back)) for n, (front, back) in enumerate(chapter, 1)]
    assert sides("\n".join(["Unit 3", *cards]).replace("\n", gap)) == expected(chapter)


def test_a_question_without_an_answer_is_reported():
    reading = read_notes("What is GDP?\n\nWhat is a tariff?\n\nA tax on imports.\n\nDefine money.")
    assert [found.place for found in reading.found] == ["line 3"]
    assert [(skip.place, skip.text) for skip in reading.skipped] == [
        ("line 1", "What is GDP?"),
        ("line 7", "Define money."),
    ]


def test_prose_without_questions_gives_no_cards():
    text = "My holiday\n\nWe went to the coast.\n\nIt rained all week."
    reading = read_notes(text)
    assert not reading.found
    assert [skip.text for skip in reading.skipped] == [text]


@pytest.mark.parametrize("separator", ["\t", ",", ";", "/////"])
def test_rows_are_not_notes(separator):
    assert not looks_like_notes(f"What is a cat?{separator}A pet\nDefine dog{separator}A pet\n" * 3)


@given(
    st.lists(st.sampled_from(["Q: ", "A: ", "Question 1", "1. ", "Why ", "?", "\n", "```", "Zed"]))
)
def test_no_word_is_lost(pieces):
    reading = read_notes(text := "".join(pieces))
    kept = [f.note.front + f.note.back for f in reading.found] + [s.text for s in reading.skipped]
    assert "".join(kept).count("Zed") == text.count("Zed")


@needs_shared
def test_the_seed_chapters():
    readings = [read_notes(path.read_text()) for path in sorted((SHARED / "seeds").glob("*.txt"))]
    assert [len(reading.found) for reading in readings] == [19, 24]
    assert [[skip.place for skip in reading.skipped] for reading in readings] == [["line 1"]] * 2


def test_a_page_of_mixed_shapes():
    reading = read_notes(
        "Lecture 6 - pruning\n\nPre-pruning: stop growing early when the gain is small\n"
        "Post-pruning - grow the full tree then cut back\nGini = 1 - sum(p^2)\nNote: room B12\n\n"
        "Why does ID3 prefer many values?\nSmall subsets are pure.\n\n"
        "Advantages of trees:\n- easy to read\n- no scaling\n\n"
        "Stump: a tree with one split\nleaf - a node without children"
    )
    assert [(found.note.front, found.note.back) for found in reading.found] == [
        ("Pre-pruning", "stop growing early when the gain is small"),
        ("Post-pruning", "grow the full tree then cut back"),
        ("Why does ID3 prefer many values?", "Small subsets are pure."),
        ("Advantages of trees:", "- easy to read\n- no scaling"),
        ("Stump", "a tree with one split"),
        ("leaf", "a node without children"),
    ]
    assert [skip.place for skip in reading.skipped] == ["line 1", "line 5"]


ECONOMICS = [
    (
        "What are the tools of policy?",
        ["Fiscal: taxes and spending.", "Monetary - interest rates."],
    ),
    (
        "Why is inflation costly?",
        ["It erodes savings.", "Especially for pensioners:", "• fixed pay"],
    ),
    ("Elasticity", ["How demand answers to price.", "• Elastic: above one", "→ revenue falls"]),
    ("Differences btw GDP and GNP?", ["GDP:", "• made here", "GNP:", "• made by residents"]),
]
GEOLOGY = [
    ("What are the kinds of rock?", ["Igneous: cooled magma", "Sedimentary: pressed grains"]),
    ("How does a volcano form?", ["Magma rises.", "Warning signs:", "• tremors", "• gas"]),
    ("Define weathering.", ["Rock breaks down in place.", "Chemical - by acid rain."]),
    ("What is a fault?", ["A crack where rock slips.", "Types of fault:", "• normal", "• thrust"]),
]


@pytest.mark.parametrize("chapter", [ECONOMICS, GEOLOGY])
@pytest.mark.parametrize("title", ["Ch2: Basics", "Revision: The basics"])
@pytest.mark.parametrize("shape", ["Question {0}\n{1}\nAnswer {0}\n{2}", "{1}\n{2}", "{1}\nA: {2}"])
def test_terms_and_subheadings_stay_in_their_answers(chapter, title, shape):
    cards = [shape.format(n, front, "\n".join(back)) for n, (front, back) in enumerate(chapter, 1)]
    assert sides("\n".join([title, *cards]).replace("\n", "\n\n")) == expected(chapter)
