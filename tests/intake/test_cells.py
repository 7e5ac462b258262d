from datetime import date

import polars as pl
import pytest
from pydantic import ValidationError

from povwatch.intake.cells.columns import Style, convert
from povwatch.intake.refusal import Refused
from povwatch.settings.fields import FieldSettings
from tests.intake.desk import SETTINGS, read, values, xlsx


def converted(*cells, **field):
    """Each cell's value, or the name of its fault."""
    result = convert(pl.Series(cells, dtype=pl.String), FieldSettings(**field), Style())
    found = result.values.to_list()
    for fault, failed in result.faults.items():
        for row in failed.arg_true():
            found[row] = f"!{fault.value}"
    return found


def column(header, *cells, separator=",", **options):
    lines = [f"household{separator}{header}"]
    lines += [f'H{number}{separator}"{cell}"' for number, cell in enumerate(cells)]
    return values("\n".join(lines), header, **options)


NUMBERS = {
    **{"6,500": 6500, "1,200元": 1200, "１２，０００．５": 12000.5, " 7 ": 7, "1 234.5": 1234.5},
    **{"¥1,234.50": 1234.5, "-$5": -5, "(500)": -500, "−500": -500, "1.2万元": 12000},
    **{"0.57万": 5700, "3人": 3, "两口": 2, "2.5亩": 2.5, "3千米": 3, "12%": 0.12, "1.2E+3": 1200},
    **{"1,23,456": 123456, "1.234,5": 1234.5, "1'234": 1234, '="12"': 12, "": None},
    **dict.fromkeys(["约5000", "5000多", "500米", "1-2", "6,50", "1 2", "inf", "无"], "!number"),
    **{"n/a": "!unknown", "NaN": "!unknown", "—": "!unknown", "#DIV/0!": "!error"},
}
DATES = {
    **dict.fromkeys(["202305", "20230501", "2023年05月", "2023.5", "May 2023"], date(2023, 5, 1)),
    **dict.fromkeys(
        ["2023年5月13日", "2023/5/13 8:30", "2023-05-13T00:00:00Z", "13 May 2023", "45059"],
        date(2023, 5, 13),
    ),
    **dict.fromkeys(
        ["May 13, 2023", "13/5/2023", "5/13/2023", "20230513083000"], date(2023, 5, 13)
    ),
    **dict.fromkeys(["202313", "2023-02-30", "2023.1", "1/2/23", "soon"], "!date"),
    "1/2/2023": "!date_order",
}


def test_numbers_are_read_as_people_type_them_and_the_rest_is_reported():
    assert dict(zip(NUMBERS, converted(*NUMBERS, type="number"), strict=True)) == NUMBERS


def test_dates_are_read_as_people_type_them_and_the_rest_is_reported():
    assert dict(zip(DATES, converted(*DATES, type="date"), strict=True)) == DATES


def test_flags_are_read_in_both_languages():
    cells = ("是", " Yes", "1.0", "√", "否", "N", "0", "FALSE", "2", "maybe")
    assert converted(*cells, type="flag") == [True] * 4 + [False] * 4 + ["!flag"] * 2


def test_a_vocabulary_that_turns_yes_round_trusts_no_other_word():
    found = converted("是", "否", "Y", type="flag", values={"是": False, "否": True})
    assert found == [False, True, "!flag"]


def test_a_vocabulary_ignores_bracket_widths_and_takes_several_values():
    words = {"已脱贫（享受政策）": "out", "残疾": "disabled", "长期慢性病": "chronic"}
    found = converted("已脱贫(享受政策)", "残疾，长期慢性病", "其他", values=words)
    assert found == ["out", "chronic,disabled", "!vocabulary"]


def test_missing_codes_are_unknown_without_complaint():
    assert converted("-8", "-8.0", "拒答", "8", type="number", missing=[-8, "拒答"]) == [
        *(None, None, None),
        8,
    ]
    assert converted("-8", "No Answer", "x", missing=[-8, "no answer"]) == [None, None, "x"]


def test_blank_is_for_empty_cells_only():
    settings = SETTINGS + 'months = { type = "number", blank = 0, missing = [-8] }'
    assert column("months", "", " ", "-8", "n/a", "3", settings=settings) == [0, 0, None, None, 3]


def test_a_pattern_picks_part_of_a_cell():
    found = converted("'110101199003071233", "999", type="number", pattern=r"^\d{6}(\d{4})\d{8}")
    assert found == [1990, None]


def test_an_id_that_a_spreadsheet_rounded_is_damaged_and_codes_keep_their_zeros():
    found = converted("4.10423E+17", "4E+17", '="0012"', "0012", "12.0", "1E12")
    assert found == ["!damaged", "!damaged", "0012", "0012", "12", "1E12"]


def test_a_household_number_written_with_thousands_separators_is_the_same_household():
    text = 'household,id number\n"5,100,001","900,001,199,003,071,000"\n5100002,1\n5100003,2\n'
    assert values(text, "household_id", "id_number")[0] == ("5100001", None)


@pytest.mark.parametrize("start", ["", "5"])
def test_a_typed_number_after_1400_plain_rows_is_never_null(start):
    cells = [start] * 1400 + ["6,500", "1,200元"]
    assert column("income", *cells)[-2:] == [6500, 1200]
    rows = [[f"H{n}", int(cell) if cell.isdigit() else cell] for n, cell in enumerate(cells)]
    assert values(xlsx([["household", "income"], *rows]), "income")[-2:] == [6500, 1200]


def test_a_sheets_other_numbers_settle_its_decimal_mark():
    assert column("income", "1.234", "12,5", "6,500", separator=";") == [1234, 12.5, 6.5]
    assert column("income", "1.234", "12.5", "6,500", separator=";") == [1.234, 12.5, 6500]
    assert column("income", "6,500", "7,200", "12,5") == [6500, 7200, None]


def test_numbers_and_dates_that_could_be_read_either_way_are_refused_until_a_setting_says():
    with pytest.raises(Refused) as refusal:
        column("income", "1.234", "2.500", separator=";")
    assert refusal.value.evidence[0].values["why"].key == "fault.decimal"
    with pytest.raises(Refused):
        column("entered", "01/02/2024")
    told = SETTINGS + '[intake]\ndecimal = ","\ndate_order = "day_first"'
    assert column("income", "1.234", separator=";", settings=told) == [1234]
    assert column("entered", "01/02/2024", settings=told) == [date(2024, 2, 1)]


def test_a_columns_other_dates_settle_their_order():
    assert column("entered", "01/02/2024", "01/31/2024")[0] == date(2024, 1, 2)


def test_a_column_that_mostly_fails_refuses_the_file_but_a_slip_in_a_sparse_one_does_not():
    with pytest.raises(Refused, match=r"B income cannot be read \(2 of 3\)"):
        column("income", "high", "low", "5")
    assert column("income", "high", "", "", "") == [None] * 4


def test_a_private_cell_is_not_quoted_even_through_another_field():
    settings = SETTINGS + 'born = { headers = ["id number"], type = "number" }'
    (table,) = read("household,id number\nA1,1\nA2,2\nA3,secret\n", settings=settings).tables
    assert [fault.cells for fault in table.faults] == [[(4, None)]]


@pytest.mark.parametrize(
    "field",
    [{"type": "flag", "blank": "no"}, {"type": "number", "values": {"a": "b"}}, {"pattern": "a+"}],
)
def test_a_field_that_contradicts_itself_is_bad_settings(field):
    with pytest.raises(ValidationError):
        FieldSettings(**field)
