import csv
import io
import zipfile

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cards.fileio import delimited as sheets
from cards.fileio.delimited import Row, split_rows
from cards.fileio.errors import CardsError
from cards.fileio.workbook import read_workbook

MAIN = "http://schemas.openxmlformats.org/spreadsheetml/2006/main"
LINKS = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
PACKAGE = "http://schemas.openxmlformats.org/package/2006/relationships"


def cell(address, value):
    if isinstance(value, str):
        return f'<c r="{address}" t="inlineStr"><is><t>{value}</t></is></c>'
    return f'<c r="{address}" t="{"b" if isinstance(value, bool) else "n"}"><v>{+value}</v></c>'


def grid(*rows):
    return "".join(
        f'<row r="{line}">{"".join(cell(f"{chr(65 + at)}{line}", v) for at, v in enumerate(row))}'
        "</row>"
        for line, row in enumerate(rows, 1)
    )


def workbook(*grids, dimension="A1"):
    numbers = range(1, len(grids) + 1)
    tabs = "".join(f'<sheet name="S{n}" sheetId="{n}" r:id="r{n}"/>' for n in numbers)
    link = '<Relationship Id="r{}" Type="' + LINKS + '/{}" Target="{}"/>'
    links = "".join(link.format(n, "worksheet", f"worksheets/sheet{n}.xml") for n in numbers)
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        for path, listed in {
            "_rels/.rels": link.format(1, "officeDocument", "xl/workbook.xml"),
            "xl/_rels/workbook.xml.rels": links,
        }.items():
            archive.writestr(path, f'<Relationships xmlns="{PACKAGE}">{listed}</Relationships>')
        archive.writestr(
            "xl/workbook.xml",
            f'<workbook xmlns="{MAIN}" xmlns:r="{LINKS}"><sheets>{tabs}</sheets></workbook>',
        )
        for n, rows in enumerate(grids, 1):
            archive.writestr(
                f"xl/worksheets/sheet{n}.xml",
                f'<worksheet xmlns="{MAIN}"><dimension ref="{dimension}"/>'
                f"<sheetData>{rows}</sheetData></worksheet>",
            )
    return file.getvalue()


@pytest.mark.parametrize(
    ("text", "separator", "last"),
    [
        ("a,b\n1,2", ",", ["1", "2"]),
        ("a|b\n1|2", "|", ["1", "2"]),
        ("a\tb\n\t2,5", "\t", ["", "2,5"]),
        ("1,5;2,5\n3,5;4,5", ";", ["3,5", "4,5"]),
        ("Week 1, task 2\nBy me, today\na;b\n1,5;x\n2,5;y\n3,5;z", ";", ["3,5", "z"]),
        ("Data; new\na,b\n1,2\n3,4", ",", ["3", "4"]),
        ("name,tags\nx,a;b\ny,c;d", ",", ["y", "c;d"]),
        ("it's,'tis\nl'eau,'90s", ",", ["l'eau", "'90s"]),
        ('"a;b;c", "d"\n"e;f;g", "h, i"', ",", ["e;f;g", "h, i"]),
        ("sep=;\na,b;c\nd,e;f", ";", ["d,e", "f"]),
        ("one\ncolumn here", None, ["column here"]),
    ],
)
def test_the_separator_is_found(text, separator, last):
    sheet = split_rows(text)
    assert (sheet.separator, sheet.rows[-1].cells) == (separator, last)


def test_rows_are_clean_and_know_their_lines():
    rows = split_rows('sep=,\n a ,"b\nc"\n\n,\n\x1b[31md,e\n').rows
    assert rows == [Row(2, ["a", "b\nc"]), Row(6, ["d", "e"])]


@given(
    st.lists(st.lists(st.text('ab,;|"\n ').map("x{}x".format), min_size=3, max_size=3)),
    st.sampled_from(sheets.SEPARATORS),
)
def test_what_csv_writes_is_read_back(rows, separator):
    file = io.StringIO()
    csv.writer(file, delimiter=separator, lineterminator="\n").writerows(rows)
    assert [row.cells for row in split_rows(file.getvalue(), separator).rows] == rows


@pytest.mark.parametrize(
    ("text", "separator", "message"),
    [
        ('a,b\n1,"2\n3,4\n', None, "line 2: a quotation mark is never closed"),
        ("a,b", "::", "one character"),
        ("a," * 3000, None, "2,000 columns"),
        ("a\n" * 1_100_000, None, "1,000,000 rows"),
        (("," * 1000 + "\n") * 11_000, ",", "10,000,000 cells"),
    ],
    ids=lambda value: str(value)[:12],
)
def test_text_is_refused(text, separator, message):
    with pytest.raises(CardsError, match=message):
        split_rows(text, separator)


def test_a_workbook_gives_every_sheet_without_binary_noise():
    table = grid(["a ", "b", "c"], [], [3.0, 0.1 + 0.2, True])
    cover, sheet = read_workbook(workbook(grid(["Homework"]), table))
    assert sheet.rows == [Row(1, ["a", "b", "c"]), Row(3, ["3", "0.3", "TRUE"])]
    assert (cover.name, sheet.name) == ("S1", "S2")


def test_a_huge_declared_dimension_costs_nothing():
    assert len(read_workbook(workbook(grid(["a", "b"]), dimension="A1:XFD1048576"))[0].rows) == 1


@pytest.mark.parametrize("address", ["XFD2", "A1048576", "ZZ900000"])
def test_a_far_cell_is_refused_before_it_is_allocated(address):
    with pytest.raises(CardsError, match="limit"):
        read_workbook(workbook(grid(["a"]) + f"<row>{cell(address, 1)}</row>"))


def test_a_zip_bomb_is_refused(monkeypatch):
    monkeypatch.setattr("cards.fileio.workbook.MAX_UNPACKED", 10**6)
    with pytest.raises(CardsError, match="unpacks to more"):
        read_workbook(workbook(" " * 10**6))


def test_a_damaged_workbook_is_refused():
    with pytest.raises(CardsError, match="damaged"):
        read_workbook(workbook(grid(["a"]))[:200])


@pytest.mark.parametrize(("number_format", "value"), [(46, 2e9), (46, -1e20), (14, -1e20)])
def test_a_date_or_duration_out_of_range_is_refused(number_format, value):
    file = io.BytesIO(workbook(f'<row r="1"><c r="A1" s="0"><v>{value}</v></c></row>'))
    with zipfile.ZipFile(file, "a") as archive:
        styles = f'<cellXfs><xf numFmtId="{number_format}"/></cellXfs>'
        archive.writestr("xl/styles.xml", f'<styleSheet xmlns="{MAIN}">{styles}</styleSheet>')
    with pytest.raises(CardsError, match="out of range"):
        read_workbook(file.getvalue())
