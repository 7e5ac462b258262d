import math
import random
from contextlib import suppress
from datetime import date

import polars as pl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from povwatch.intake.cells.dates import parse_date, parse_year
from povwatch.intake.cells.numbers import parse_number
from povwatch.intake.cells.text import PLAIN_TEXT, Fault, is_error, is_rounded, tidy
from povwatch.intake.headers import find_header
from povwatch.intake.reading import read_file
from povwatch.intake.refusal import Refused
from povwatch.settings.loading import parse_settings
from tests.intake.desk import SETTINGS, xlsx
from tests.intake.test_layout import LEDGER

PARSED = parse_settings(SETTINGS)
PIECES = [*"0123456789.,-+eE /:'()%万元年月日１²٣½", "2023", "12", "000", "may", "\xa0", '="', '"']
near_misses = st.lists(st.sampled_from(PIECES), max_size=10).map("".join)
texts = st.one_of(near_misses, st.text(max_size=12))
seeded = settings(max_examples=300, derandomize=True, deadline=None, database=None)


@seeded
@given(texts, st.sampled_from([".", ",", None]))
def test_any_text_is_a_finite_number_a_date_or_a_fault(text, mark):
    number = parse_number(text, mark)
    assert isinstance(number, Fault) or math.isfinite(number)
    assert isinstance(parse_date(text, None), date | Fault)
    assert isinstance(parse_year(text), int | Fault)


@seeded
@given(st.integers(-(10**12), 10**12), st.sampled_from(["{}", "{}元", "¥{}", " {} yuan"]))
def test_an_amount_reads_back_under_either_decimal_mark(cents, form):
    text = form.format(f"{cents / 100:,.2f}").strip()
    assert parse_number(text, ".") == cents / 100
    assert parse_number(text.translate(str.maketrans(",.", ".,")), ",") == cents / 100


@seeded
@given(
    st.dates(date(1900, 1, 1), date(2100, 1, 1)),
    st.sampled_from(["%Y%m%d", "%Y-%m-%d", "%Y年%m月%d日", "%d/%m/%Y", "%d %b %Y", "%B %d, %Y"]),
)
def test_a_date_reads_back_in_any_form(day, form):
    assert parse_date(day.strftime(form), "day_first") == day


@seeded
@given(texts)
def test_text_that_polars_lets_through_needs_no_care(text):
    if pl.Series([text]).str.contains(PLAIN_TEXT)[0]:
        assert (tidy(text), is_error(text), is_rounded(text)) == (text, False, False)


def names_no_field(text):
    """A field's name above a blank is a merged header cell, and rightly counts."""
    return find_header([[text]], PARSED.fields) is None


@seeded
@given(st.lists(st.lists(texts.filter(names_no_field), max_size=4), max_size=4))
def test_a_header_is_found_under_any_rows(above):
    header = find_header([*above, ["户编号", "人均纯收入"], ["A1", "1"]], PARSED.fields)
    assert (header.row, header.columns) == (len(above), {"household_id": [0], "income": [1]})


def test_a_mangled_ledger_is_read_or_refused_but_never_breaks_the_reader():
    rng, cells = random.Random(0), [*LEDGER.replace("\n", ",").split(","), *PIECES, "\n", "year"]
    taken = 0
    for _ in range(150):
        grid = [line.split(",") for line in LEDGER.splitlines() if rng.random() < 0.85]
        for row in rng.choices(grid, k=rng.randrange(12)):
            at = rng.randrange(len(row) + 1)
            row[at : at + rng.randrange(3)] = [rng.choice(cells)]
        try:
            read_file("\n".join(map(",".join, grid)).encode(), "2023/a.csv", PARSED)
            taken += 1
        except Refused as refusal:
            assert refusal.cause != "damaged", refusal.__cause__
    assert taken > 30


@pytest.mark.parametrize("seed", range(2))
def test_a_corrupted_workbook_is_read_or_refused(seed):
    rng, book = random.Random(seed), xlsx([line.split(",") for line in LEDGER.splitlines()])
    whole = read_file(book, "2023/a.xlsx", PARSED).tables[0].rows
    for _ in range(25):
        data = bytearray(book)
        data[rng.randrange(len(data))] ^= 0xFF
        with suppress(Refused):
            assert read_file(bytes(data), "2023/a.xlsx", PARSED).tables[0].rows.equals(whole)
