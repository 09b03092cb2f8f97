"""Each guess that changes a cell's meaning is right, is named, and can be overruled."""

import io
import json

import pytest
from openpyxl import Workbook


@pytest.fixture
def command(run, tmp_path):
    """Runs a command on a table. Gives its JSON, or its refusal."""

    def command(name, content, *options):
        path = tmp_path / "table.csv"
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        code, out, error = run(name, path, "--json", *options)
        return error if code else json.loads(out)

    return command


@pytest.fixture
def solve(command):
    return lambda content, *options: command("solve", content, *options)


@pytest.fixture
def score(command):
    def score(pairs, *options):
        text = "y,p\n" + "\n".join(pairs.split())
        column = () if "--score" in options else ("--predicted", "p")
        return command("score", text, "--truth", "y", *column, *options)

    return score


def table(cells, classes="no no no yes yes yes", separator="\t"):
    rows = zip(["Size", *cells.split("|")], ["Class", *classes.split()], strict=False)
    return "\n".join(map(separator.join, rows))


def branches(result):
    return [branch["branch"] for branch in result["tree"]["branches"]]


def said(result):
    return " ".join(result["notes"])


def test_letter_case(solve):
    genes, words = table("BB|BB|Bb|bb|bb|bb"), table("Big|big|BIG|Small|small|small")
    assert branches(solve(genes)) == ["BB", "Bb", "bb"]
    assert solve(genes, "--case", "merge")["leaves"] == 1
    assert branches(merged := solve(words)) == ["Big", "Small"]
    assert "'Big' and 'big' and 'BIG'" in said(merged)
    assert len(branches(solve(words, "--case", "keep"))) == 5
    assert "--case keep" in solve(table("a|A|a|b|B|b"))


@pytest.mark.parametrize(
    ("cells", "threshold", "low", "high"),
    [
        ("40K|50K|60K|80K|90K|100K", 70_000, "65000", "75K"),
        ("600k|700k|800k|1.2M|2M|3M", 1_000_000, "900000", "1.1m"),
        ("-$50|$900|$1,000|$2,000|$30,000|$1.5m", 1500, "1200", "$1,600"),
        ("1 year|9 years|20 years|30 years|41 years|52 years", 25, "24", "26 years"),
        ("200 g|900 g|1 kg|2 kg|3 kg|4 kg", 1.5, "1400 g", "1.6"),
        ("10%|20%|30%|50%|60%|70%", 0.4, "0.35", "45%"),
    ],
)
def test_numbers_with_units_are_on_one_scale(solve, cells, threshold, low, high):
    result = solve(table(cells), "--classify", f"Size={low}", "--classify", f"Size={high}")
    assert (result["tree"]["threshold"], result["classified"]) == (threshold, ["no", "yes"])
    assert "Size is read as numbers" in said(result)
    assert solve(table(cells), "--categorical", "Size")["leaves"] == 6


def test_a_number_that_may_lack_its_multiple_is_asked_about(solve):
    assert "60 may lack" in solve(table("40K|50K|60|80K|90K|99K"))
    assert "write 70 with it" in solve(table("40K|50K|60K|80K|90K|99K"), "--classify", "Size=70")


@pytest.mark.parametrize(
    "cells", ["1A|1B|2A|2B|3A|3B", "2D|2D|2D|3D|3D|3D", "4th|4th|5th|6th|6th|6th"]
)
def test_a_name_with_a_digit_is_no_number(solve, cells):
    assert solve(table(cells))["tree"]["threshold"] is None


def test_the_decimal_point(solve):
    german = table("700|950|1.100|2.300|13.000|28.500", separator=";")
    assert solve(german)["tree"]["threshold"] == 1700
    assert "1.100 is read as 1100" in said(solve(german))
    unclear = table("1.125|1.375|1.625|2.125|2.375|2.625", separator=";")
    assert "--decimal" in solve(unclear)
    assert solve(unclear, "--decimal", ".")["tree"]["threshold"] == 1.875
    assert solve(unclear, "--decimal", ",")["tree"]["threshold"] == 1875


@pytest.mark.parametrize(
    ("text", "rows"),
    [
        ("Rash,Itch,Cause\nrash,itch,ivy\nno rash,itch,flea\nrash,no itch,ivy\n", 3),
        ("rash,itch,cause\nrash,itch,ivy\nno rash,itch,flea\nrash,no itch,ivy\nrash,itch,ivy", 4),
        ("oak,wet,yes\noak,dry,no\nash,wet,yes\nash,dry,no\n", 4),
        ("Cover,Pace,Class\npart,fast,a\nnone,slow,b\npart,slow,a\ntotal,fast,c\n", 4),
        ("Cover,Pace,Class\npart,1,0\nnone,2,1\npart,5,1\ntotal,4,0\n", 4),
        ("Cover,Pace,Class\npart,1,0\nnone,2,1\npart,5,1\nTotal,8,2\n", 3),
    ],
)
def test_no_row_is_lost_or_gained(solve, text, rows):
    result = solve(text)
    assert result["rows"] == rows
    assert "header" in said(result)


def test_a_doubtful_header_is_asked_about(solve):
    text = "elm,damp,no\noak,wet,yes\nash,dry,yes\noak,dry,no\nash,wet,yes\n"
    assert "--header or --no-header" in solve(text)
    assert [solve(text, flag)["rows"] for flag in ("--header", "--no-header")] == [4, 5]


def test_lines_that_are_left_out_are_named_and_can_be_kept(solve):
    text = "My title\nCover,Pace,Class\npart,1,0\nnone,2,1\npart,5,1\nTotal,8,2\n"
    assert "Line 6 is left out" in said(solve(text))
    assert solve(text, "--all-rows")["rows"] == 4
    assert solve(text, "--first-line", "2", "--last-line", "4")["rows"] == 2


def test_words_for_a_gap(solve):
    text = table("big|big|N/A|small|small|small", "no no no yes yes n/a")
    result = solve(text)
    assert (result["rows"], result["algorithm"]) == (5, "c45")
    assert "'N/A' is a missing value" in said(result)
    assert branches(solve(text, "--gaps", "")) == ["big", "N/A", "small"]
    assert branches(solve(table("NA|NA|NA|EU|EU|EU"))) == ["NA", "EU"]


@pytest.mark.parametrize(
    "cells",
    [
        "2026-01-05|2026-01-05|2026-02-01|2026-02-03|2026-11-20|2026-11-20",
        "05/01/2026|05/01/2026|01/02/2026|03/02/2026|20/11/2026|20/11/2026",
        "1/5/2026|1/5/2026|2/1/2026|2/3/2026|11/20/2026|11/20/2026",
        "5 Jan 2026|Jan 5, 2026|1 February 2026|3-Feb-26|20 Nov 2026|20 Nov 2026",
    ],
)
def test_dates_are_cut_at_a_threshold(solve, cells):
    result = solve(table(cells), "--classify", "Size=2026-03-01")
    assert (branches(result), result["classified"]) == (["≤ 2026-02-02", "> 2026-02-02"], ["yes"])


def test_dates_that_could_be_two_are_asked_about(solve):
    text = table("01/02/2026|01/03/2026|01/04/2026|01/06/2026|01/07/2026|01/08/2026")
    assert "--dates" in solve(text)
    assert branches(solve(text, "--dates", "mdy"))[0] == "≤ 2026-01-05"


def test_merged_cells_hold_their_value(solve):
    sheet = (book := Workbook()).active
    rows = [
        ["Trees"],
        ["Soil", "Class"],
        ["wet", "ash"],
        [None, "ash"],
        ["dry", "oak"],
        [None, "oak"],
    ]
    for row in rows:
        sheet.append(row)
    for block in ("A1:B1", "A3:A4", "A5:A6"):
        sheet.merge_cells(block)
    book.save(file := io.BytesIO())
    result = solve(file.getvalue())
    assert (result["algorithm"], result["rows"], branches(result)) == ("id3", 4, ["wet", "dry"])


def test_a_guessed_encoding_is_named(solve):
    data = table("1°C|2°C|3°C|7°C|8°C|9°C").encode("cp1252")
    assert "--encoding" in said(solve(data))
    assert solve(data, "--encoding", "cp1252")["tree"]["threshold"] == 5


@pytest.mark.parametrize(
    ("cells", "threshold"),
    [("0|0|0|1|1|1", None), ("1|2|1|3|3|3", None), ("60|70|60|90|90|90", 80), ("1.5|2|3|5|6|7", 4)],
)
def test_the_default_is_id3_unpruned(solve, cells, threshold):
    result = solve(table(cells))
    assert (result["algorithm"], result["tree"]["threshold"]) == ("id3", threshold)
    assert result["predictions"] == ["no"] * 3 + ["yes"] * 3
    assert solve(table(cells), "--numeric", "Size")["tree"]["threshold"] is not None
    assert solve(table(cells), "--textbook")["algorithm"] == "c45"


def test_labels_that_are_written_differently(score):
    assert score("-1,0 1,1 1,0 -1,0")["accuracy"] == 0.75
    assert score("yes,1 no,0 no,1 no,0")["accuracy"] == 0.75
    assert score("-1,0 1,1 1,0 -1,0", "--exact-labels")["accuracy"] == 0.25
    assert "write them alike" in score("1,0 2,1 2,1 1,1")
    assert "write them alike" in score("oak,A ash,B")


def test_scores_as_percentages(score):
    for threshold in ("0.5", "50"):
        result = score("yes,80% no,30% yes,55% no,60%", "--score", "p", "--threshold", threshold)
        assert result["accuracy"] == 0.75


def test_a_class_that_is_never_predicted_or_never_seen(score):
    assert score("-,- +,- -,- -,-")["accuracy"] == 0.75
    result = score("no,no no,no", "--positive", "yes")
    assert (result["tn"], result["tp"], result["precision"]) == (2, 0, None)
    assert "did you mean" in score("no,no yes,no", "--positive", "yse")


def test_two_digit_years(solve):
    result = solve(table("15/03/52|20/07/61|14/02/68|14/02/70|25/12/84|13/05/05"))
    assert (branches(result)[0], result["leaves"]) == ("≤ 1969-02-13 12:00", 2)
    assert "from 1940" in said(result)


def test_short_tables_that_could_mislead(solve):
    assert solve("P,Q,T\nT,T,T\nT,F,F\nF,T,F\nF,F,F")["rows"] == 4
    assert branches(solve(table("Na|Na|Na|K|K|K"))) == ["Na", "K"]
    assert "--header" in solve("Wet,Size,Oak\nWet,Big,Oak\nDry,Big,Oak\nDry,Low,Ash\nWet,Low,Ash")
    assert solve("Name,Soil,Tree\nAl,wet,ash\nBo,dry,oak\nCy,wet,ash")["ignored"] == ["Name"]
