import codecs
import io
import random
import re
import subprocess
import zipfile
from datetime import date

import polars as pl
import pyreadstat
import pytest

from povwatch.intake.formats import delimited, xlsx_slices
from povwatch.intake.refusal import Refused
from tests.intake.desk import SETTINGS, read, values, xlsx, zipped

GRID = [["户编号", "乡(镇)", "人均纯收入"], ["0012", "青山镇", 6500.5], ["0013", "白水乡", 1200]]
TEXT = "".join(",".join(map(str, row)) + "\n" for row in GRID)
ROWS = [("0012", "青山镇", 6500.5), ("0013", "白水乡", 1200)]
FRAME = pl.DataFrame(ROWS, schema=["household", "township", "income"], orient="row")
LONG_ID = "110101199003071233"


def rows_of(content, **options):
    return values(content, "household_id", "township", "income", **options)


def cause(content, **options):
    with pytest.raises(Refused) as refusal:
        read(content, **options)
    return refusal.value.cause


def repacked(book, change):
    with zipfile.ZipFile(io.BytesIO(book)) as package:
        return zipped({name: change(package.read(name)) for name in package.namelist()})


@pytest.mark.parametrize(
    "content",
    [
        TEXT.encode("gbk"),
        TEXT.encode("gb18030"),
        ("\ufeff" + TEXT).encode("gb18030"),
        TEXT.encode("utf-8-sig"),
        TEXT.replace(",", "\t").replace("\n", "\r\n").encode("utf-16"),
        codecs.BOM_UTF16_BE + TEXT.encode("utf-16-be"),
        TEXT.replace(",", ";"),
        TEXT.replace(",", ";").replace(".", ","),
        TEXT.replace(",", "|"),
        "sep=;\n" + TEXT.replace(",", ";"),
        TEXT.replace("\n", "\r"),
        TEXT.replace("\n", "\r\r\n"),
        TEXT.replace(",", ", ").replace("青山镇", '"青山镇" '),
        TEXT.replace("\n", ",\n") + ",,,\n  \n",
        TEXT.replace("0012", '="0012"').replace("0013", '"=""0013"""'),
        TEXT.replace("0012", "'0012").replace("0013", "００１３\t"),
        TEXT.rstrip(),
        xlsx(GRID),
        zipped({"2023/a.csv": TEXT, "__MACOSX/._a.csv": "x", "说明.pdf": "%PDF-1.7"}),
        zipped({"a.xlsx": xlsx(GRID[:2]), "b.csv": TEXT.replace(TEXT.split()[1], "")}),
    ],
    ids=lambda _: "",
)
def test_however_a_table_is_saved_it_reads_the_same(content):
    assert rows_of(content) == ROWS


@pytest.mark.parametrize(
    ("names", "encoding"),
    [(["São João", "Peña", "Århus", "Conceição"], "cp1252"), (["东乡", "李家村", "南"], "gbk")],
)
def test_one_name_is_enough_to_tell_the_encoding(names, encoding):
    for name in names:
        for written in (encoding, "utf-8"):
            assert values(f"household,township\n1,{name}\n".encode(written), "township") == [name]


@pytest.mark.parametrize("encoding", ["utf-8", "gb18030", "utf-16"])
def test_the_encoding_of_a_large_file_is_found_past_a_plain_beginning(encoding):
    text = "household,township\n" + "".join(f"{n},North\n" for n in range(60_000)) + "x1,青山镇\n"
    assert values(text.encode(encoding), "township")[-1] == "青山镇"


def test_a_file_in_two_encodings_is_refused():
    text = "household,township\n" + "".join(f"{n},青山镇\n" for n in range(60_000))
    assert cause(text.encode() + "x1,白水乡\n".encode("gbk")) == "encoding"


def test_the_quick_and_the_careful_reader_agree(monkeypatch):
    rng = random.Random(0)
    cells = ["North", '"a,b"', '"two\nlines"', '"say ""so"""', '5" pipe', "", '="07"', " x "]
    for _ in range(40):
        lines = [f"{n},{rng.choice(cells)},{rng.choice(cells)},{n}" for n in range(1, 6)]
        text = "\r\n".join(["household,unused,township,income", *lines, ""])
        careful = rows_of(text)
        with monkeypatch.context() as patch:
            patch.setattr(delimited, "SMALL", 0)
            assert rows_of(text) == careful
        assert [row[2] for row in careful] == [1, 2, 3, 4, 5]


def test_an_html_table_named_xls_is_read_with_its_spans():
    page = """<html><head><style>td {color: red}</style></head><body><h1>2021年名单</h1><table>
    <tr><th colspan=3>台账<tr><th>乡(镇)<th>户编号<th>人均<br>纯收入
    <tr><td rowspan=2>青山镇&nbsp;</td><td><b>0012</b></td><td>6,500</td></tr>
    <tr><td>0013<td>1200</table>"""
    found = values(page.encode("gbk"), "year", "household_id", "township", "income", origin="a.xls")
    assert found == [(2021, "0012", "青山镇", 6500), (2021, "0013", "青山镇", 1200)]


def test_excel_2003_xml_is_read_with_its_skipped_cells():
    def cell(text, more=""):
        return f'<Cell{more}><Data ss:Type="String">{text}</Data></Cell>'

    rows = ["".join(map(cell, GRID[0])), cell("0012") + cell(5, ' ss:Index="3"')]
    table = "".join(f"<Row>{row}</Row>" for row in rows)
    book = f'<?xml version="1.0"?><Workbook><Worksheet ss:Name="a"><Table>{table}</Table>'
    assert rows_of(book) == [("0012", None, 5)]


def test_a_sheet_whose_stated_size_is_a1_gives_every_row():
    book = xlsx([GRID[0], *([f"H{n}", "North", n] for n in range(1500))])
    book = repacked(book, lambda xml: re.sub(rb'dimension ref="[^"]*"', b'dimension ref="A1"', xml))
    assert len(rows_of(book)) == 1500


def test_a_sheet_read_in_slices_equals_the_sheet_read_whole(monkeypatch):
    def blemish(sheet):
        sheet.write_formula(150, 3, "=1/0", None, "#DIV/0!")
        sheet.write(170, 4, int(LONG_ID))
        sheet.merge_range(40, 2, 120, 2, "Merged")
        sheet.set_row(400, 30)

    rows = [[None, f"H{n}", "North", n, f"X{n}" if n > 99 else None] for n in range(300)]
    rows[200:260] = [[]] * 60
    book = xlsx([[], ["", *GRID[0], "证件号码"], *rows], blemish)
    (whole,) = read(book).tables
    monkeypatch.setattr(xlsx_slices, "SLICE", 3000)
    (sliced,) = read(book).tables
    assert sliced.rows.equals(whole.rows) and whole.rows.height == 240
    assert (sliced.faults, sliced.used) == (whole.faults, whole.used) and len(whole.faults) == 2


@pytest.mark.needs("soffice")
def test_xls_and_ods_from_libreoffice_read_like_the_xlsx(tmp_path):
    extra = [["识别时间", "证件号码"], [date(2023, 5, 1), LONG_ID], ["202306", int(LONG_ID)]]
    (tmp_path / "a.xlsx").write_bytes(xlsx([a + b for a, b in zip(GRID, extra, strict=True)]))
    for suffix in ("xls", "ods"):
        profile = f"-env:UserInstallation={(tmp_path / 'profile').as_uri()}"
        command = ["soffice", profile, "--headless", "--convert-to", suffix, "a.xlsx"]
        subprocess.run(command, cwd=tmp_path, check=True, capture_output=True)
    for suffix in ("xlsx", "xls", "ods"):
        data = (tmp_path / f"a.{suffix}").read_bytes()
        assert rows_of(data) == ROWS
        assert values(data, "entered", "id_number") == [
            (date(2023, 5, 1), LONG_ID),
            (date(2023, 6, 1), None),
        ]
        (damaged,) = read(data).tables[0].faults
        assert (damaged.fault.value, damaged.cells) == ("damaged", [(3, None)])


def test_an_error_cell_in_a_workbook_is_reported_rather_than_blank():
    book = xlsx(GRID, edit=lambda sheet: sheet.write_formula(1, 2, "=1/0", None, "#DIV/0!"))
    (fault,) = read(book).tables[0].faults
    assert (fault.column, fault.cells) == ("C 人均纯收入", [(2, "#DIV/0!")])


def test_rows_and_columns_are_named_as_the_spreadsheet_shows_them():
    book = xlsx([[], [], *([None, *row] for row in [*GRID, ["0014", "North", "about 5"]])])
    (fault,) = read(book).tables[0].faults
    assert (fault.column, fault.cells) == ("D 人均纯收入", [(6, "about 5")])


def test_every_visible_sheet_with_a_header_is_read():
    sheets = {"说明": [["本表为模拟数据"]], "2021年": GRID, "2022": GRID, "old": GRID}
    reading = read(xlsx(edit=lambda sheet: sheet.hide(), **sheets), origin="2021-2022.xlsx")
    assert reading.totals.rows() == [(2021, 2, 0), (2022, 2, 0)]
    assert [note.key for note in reading.notes] == ["note.no_header", "note.hidden"]


def test_parquet_keeps_whole_numbers_and_dates():
    file = io.BytesIO()
    frame = {"household": [7.0], "income": [1.234], "water": [True], "entered": [date(2023, 5, 1)]}
    pl.DataFrame(frame).write_parquet(file)
    found = values(file.getvalue(), "household_id", "income", "water", "entered")
    assert found == [("7", 1.234, True, date(2023, 5, 1))]


@pytest.mark.parametrize("write", [pyreadstat.write_dta, pyreadstat.write_sav])
def test_stata_and_spss_are_read_and_coded_areas_get_their_names(write, tmp_path):
    labels = {"township": {1: "青山镇", 2: "白水乡"}}
    coded = FRAME.with_columns(township=pl.Series([1, 2], dtype=pl.Int32))
    write(coded, tmp_path / "a", variable_value_labels=labels)
    assert rows_of((tmp_path / "a").read_bytes()) == ROWS


def test_an_old_stata_file_in_gbk_is_not_garbled(tmp_path):
    blanked = FRAME.with_columns(township=pl.Series(["AAAAAA", "BBBBBB"]))
    pyreadstat.write_dta(blanked, tmp_path / "a", version=12)
    data = (tmp_path / "a").read_bytes()
    data = data.replace(b"AAAAAA", "青山镇".encode("gbk")).replace(
        b"BBBBBB", "白水乡".encode("gbk")
    )
    assert rows_of(data) == ROWS


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        (b"", "empty"),
        (TEXT.split()[0], "no_rows"),
        (TEXT.replace("户编号", "家庭编号"), "no_header"),
        (TEXT[:-6], "cut_short"),
        (TEXT.replace("青山镇", '"青山镇'), "quotes"),
        (xlsx(GRID)[:2000], "damaged"),
        (b"%PDF-1.7 ...", "not_a_table"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\x01", "not_a_table"),
        (b"Rar!\x1a\x07", "packed"),
        (zipped({"inner.zip": zipped({"a.csv": TEXT})}), "packed"),
        (zipped({"a.csv": TEXT, "b.xlsx": xlsx(GRID)[:2000]}), "damaged"),
        (xlsx(GRID, edit=lambda sheet: sheet.write(1_000_000, 16_000, "x")), "far_cell"),
    ],
    ids=lambda value: value if isinstance(value, str) and value.isascii() else "",
)
def test_a_file_that_cannot_be_read_is_refused_for_its_own_cause(content, expected):
    assert cause(content) == expected


def test_the_size_limits_refuse_a_file_before_it_is_parsed():
    limited = SETTINGS + "[intake]\nmax_file_mb = 1\nmax_unpacked_mb = 2\nmax_columns = 10"
    assert cause(b"a" * 2_000_000, settings=limited) == "too_large"
    assert cause(zipped({"a.csv": "0" * 4_000_000}), settings=limited) == "unpacks"
    assert cause("household" + ",x" * 10 + "\n1\n", settings=limited) == "too_wide"
    assert cause("<table><tr><td colspan=999999999>", settings=limited) == "too_wide"
