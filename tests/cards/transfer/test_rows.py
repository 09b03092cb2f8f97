"""Rows of cards, as spreadsheets and people save them."""

import io
from datetime import date, timedelta

import pytest
from openpyxl import Workbook

from cards.decks.note import MultipleChoice


@pytest.fixture
def sides(cards):
    return lambda: {front: card["back"] for front, card in cards().items()}


def workbook(**sheets):
    book = Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        sheet.sheet_state = "hidden" if name == "Secret" else "visible"
        for line, row in enumerate(rows, 1):
            for column, cell in enumerate(row, 1):
                value, number_format = cell if isinstance(cell, tuple) else (cell, "General")
                sheet.cell(line, column, value).number_format = number_format
    book.save(file := io.BytesIO())
    return file.getvalue()


LISTS = "oak - tall\nash - pale\nelm - rare\nfir - green\nyew - old\nbox - low\nbay - sweet\n" * 3


@pytest.mark.parametrize(
    ("name", "text", "expected"),
    [
        ("chapter.csv", f'Term,Meaning\nTrees,"{LISTS}"\n', {"Trees": LISTS.strip()}),
        ("chapter.csv", f'Trees,"{LISTS}"\n', {"Trees": LISTS.strip()}),
        ("chapter.txt", f'Trees,"{LISTS}"\nA,b\n', {"Trees": LISTS.strip(), "A": "b"}),
        ("chapter.tsv", "a, b, c\td, e\nf, g, h\ti, j\n", {"a, b, c": "d, e", "f, g, h": "i, j"}),
        (
            "chapter.csv",
            'XOR,"| a | b |\n| 0 | 1 |\n| 1 | 0 |"',
            {"XOR": "| a | b |\n| 0 | 1 |\n| 1 | 0 |"},
        ),
        (
            "chapter.csv",
            "Ox,big; slow\nAnt,small; quick\n",
            {"Ox": "big; slow", "Ant": "small; quick"},
        ),
        (
            "chapter.csv",
            "Ox;big, slow\nAnt;small, quick\n",
            {"Ox": "big, slow", "Ant": "small, quick"},
        ),
        ("chapter.csv", 'front,back\n"Pure" node,One class\n', {'"Pure" node': "One class"}),
        ("chapter.csv", "front,back\nHow many?,1,000 rows\n", {"How many?": "1,000 rows"}),
        ("chapter.txt", "Ox - big - slow\nAnt - small\n", {"Ox": "big - slow", "Ant": "small"}),
    ],
    ids=range(10),
)
def test_a_file_is_believed_before_any_guess(take, sides, name, text, expected):
    assert take(text, name=name)["skipped"] == []
    assert sides() == expected


def test_a_row_with_an_unquoted_comma_is_named_and_not_half_read(take, sides):
    result = take("Term,Meaning\nOak,A tree\nIf it rains, what grows?,Moss\n", name="chapter.csv")
    assert [each["place"] for each in result["skipped"]] == ["line 3"]
    assert sides() == {"Oak": "A tree"}


def test_a_header_that_is_not_known_is_named_and_can_be_told(take, sides):
    text = "English,Welsh\noak,derwen\n"
    assert "--header" in take(text, "--dry-run", name="chapter.csv")["remarks"][0]
    take(text, "--header", name="chapter.csv")
    assert sides() == {"oak": "derwen"}


def test_a_guessed_encoding_is_named_and_can_be_corrected(take, sides, run, tmp_path):
    data = "front,back\nFreezing?,0°C\n".encode("cp1252")
    assert "--encoding" in take(data, "--dry-run", name="chapter.csv")["remarks"][0]
    assert "line 2" in run("import", tmp_path / "chapter.csv", "--encoding", "utf-8")[2]
    assert take(data, "--encoding", "cp1252", name="chapter.csv")["remarks"] == []
    assert sides() == {"Freezing?": "0°C"}


@pytest.mark.parametrize(
    "text",
    [
        "Question,A,B,C,Answer\nTallest?,Box,Oak,Yew,B\n",
        "Question,Option 1,Option 2,Option 3,Correct answer\nTallest?,Box,Oak,Yew,2\n",
        "Prompt,Choice A,Choice B,Choice C,Key\nTallest?,Box,Oak,Yew,oak\n",
        "Question,Correct,Wrong 1,Wrong 2\nTallest?,Oak,Box,Yew\n",
    ],
)
def test_columns_of_options_make_a_multiple_choice_card(take, cards, collection, text):
    take(text, name="chapter.csv")
    collection.refresh()
    card = collection.index.card(cards()["Tallest?"]["id"])
    assert card.back == "Oak"
    assert card.note.quiz == MultipleChoice("Tallest?", "Oak", {"Box": "", "Yew": ""})


def test_a_key_that_could_mean_two_options_is_named(take):
    text = "Question,1,2,3,Answer\nSides?,2,3,4,3\nLegs?,4,6,8,2\nEars?,4,6,8,9\n"
    reasons = [each["reason"] for each in take(text, name="chapter.csv")["skipped"]]
    assert reasons == [
        "the answer '3' could mean two options",
        "the answer '9' is not one of the options",
    ]


def test_every_sheet_is_read_or_listed(take, cards):
    header = ("front", "back")
    data = workbook(One=[header, ("a", "b")], Two=[header, ("c", "d")], Secret=[("e", "f")])
    result = take(data, name="chapter.xlsx")
    assert {front: card["topic"] for front, card in cards().items()} == {"a": "One", "c": "Two"}
    assert [each["place"] for each in result["skipped"]] == ["sheet 'Secret'"]


def test_a_workbooks_cells_are_as_it_shows_them(take, sides):
    shown = {
        "36.8%": (0.368, "0.0%"),
        "0042": (42, "0000"),
        "3/4": (0.75, "# ?/?"),
        "£1,200.50": (1200.5, '"£"#,##0.00'),
        "Jan 1993": (date(1993, 1, 1), "mmm yyyy"),
        "26:00": (timedelta(hours=26), "[h]:mm"),
        "0.25": 0.25,
        "#N/A": "#N/A",
    }
    take(workbook(One=[(f"is {text}", cell) for text, cell in shown.items()]), name="chapter.xlsx")
    assert sides() == {f"is {text}": text for text in shown}


def test_every_file_of_a_folder_is_read_or_listed(take, cards, tmp_path):
    (inner := tmp_path / "chapter" / "more").mkdir(parents=True)
    (inner / "a.xlsx").write_bytes(workbook(One=[("a", "b")]))
    (inner / "b.yaml").write_text("- {id: b, front: c, back: d}")
    for name in ("slides.pdf", ".hidden.md"):
        (inner / name).write_text("Q: e\nA: f\n")
    result = take(None, name="chapter")
    assert set(cards()) == {"a", "c"}
    assert [each["place"] for each in result["skipped"]] == ["more/.hidden.md", "more/slides.pdf"]
