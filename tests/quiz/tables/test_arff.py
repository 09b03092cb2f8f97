"""Each expected table is what Weka 3.6 prints for the same text."""

import pytest

from quiz.errors import Refusal

HEAD = "@relation r\n@attribute soil {wet, dry}\n@attribute n real\n@attribute c {ash,oak}\n@data\n"


@pytest.mark.parametrize(
    "text",
    [
        HEAD + "wet,1,ash % damp\ndry,?,oak%",
        HEAD + "wet\t1\tash\ndry\t?\toak",
        HEAD + "wet 1 ash\n'dry' ? \"oak\"",
        HEAD + "wet,1,ash,\n,dry,,?,oak,",
        HEAD + "{1 1}\n{0 dry, 1 ?, 2 oak}",
        HEAD + "wet,1,ash,{1}\ndry,?,oak",
        HEAD.replace("wet, dry", "wet dry").replace("real", "REAL [0,9]") + "wet,1,ash\ndry,?,oak",
        HEAD.replace("soil {", "soil{").replace("@a", "@A") + "wet,1e0,ash\ndry,?,oak",
    ],
)
def test_every_form_gives_the_same_table(read, text):
    soil, n, c = read(text).columns
    assert (soil.cells, c.cells) == (["wet", "dry"], ["ash", "oak"])
    assert (n.numbers[0], n.cells[1]) == (1, None)


def test_only_a_bare_question_mark_is_a_gap(read):
    text = "@relation r\n@attribute a {'?','it\\'s',A,a}\n@data\n'?'\n?\n\"it's\"\nA\na\n"
    assert read(text).columns[0].cells == ["?", None, "it's", "A", "a"]


@pytest.mark.parametrize(
    ("declared", "written"),
    [
        ("", "1970-01-02T00:00:00"),
        ('"dd/MM/yyyy HH:mm"', '"02/01/1970 00:00"'),
        ("yyyyMMdd", "19700102"),
    ],
)
def test_a_date_is_a_number_of_milliseconds(read, declared, written):
    column = read(f"@relation r\n@attribute d date {declared}\n@data\n{written}\n").columns[0]
    assert column.numbers.tolist() == [86_400_000]


@pytest.mark.parametrize("row", ["Wet,1,ash", "wet,one,ash", "wet,1", "{9 1}"])
def test_what_weka_refuses_is_refused_with_its_line(read, row):
    with pytest.raises(Refusal, match="line 6"):
        read(HEAD + row)


def test_a_value_too_many_is_refused_though_weka_drops_it(read):
    with pytest.raises(Refusal, match="line 6: this row has 4 values"):
        read(HEAD + "wet,1,ash,oak")
