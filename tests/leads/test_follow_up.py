import os
import subprocess
import time
from datetime import timedelta

import openpyxl
import pytest

from tests.county import County
from tests.township import DAY, SETTINGS, answer, filled_workbook, open_leads, wave

UNSAFE = {"unsafe_house": "yes"}


@pytest.fixture(scope="module")
def first_report(tmp_path_factory):
    """N00 and N01 are listed as the poorest, and N10 for its house."""
    county = County(tmp_path_factory.mktemp("first_report"))
    county.configure(SETTINGS)
    county.drop("a.csv", wave(2023, {"N10": UNSAFE}))
    county.run(DAY)
    return county


@pytest.fixture(autouse=True)
def reported(county, first_report):
    county.copy_from(first_report)


def run_after(county, days):
    county.run(DAY + timedelta(days))
    return open_leads(county)


def test_a_lead_keeps_its_id_as_it_goes_from_new_to_open_to_overdue(county):
    seen = [run_after(county, days)["N10"] for days in (0, 15, 16)]
    assert [lead["status"] for lead in seen] == ["new", "open", "overdue"]
    assert len({lead["lead_id"] for lead in seen}) == 1


def test_a_second_run_in_the_day_leaves_another_townships_page_alone(county):
    page = county.workspace.out / "North" / "index.html"
    county.drop("south.csv", wave(2023, townships=("South",)))
    county.run(DAY)
    written = page.stat().st_mtime_ns
    answer(county, {"S00": "No risk"}, "South")
    county.run(DAY)
    assert page.stat().st_mtime_ns == written
    assert 'class="new"' in page.read_text()
    run_after(county, 1)
    assert 'class="new"' not in page.read_text()


def test_results_close_leads_but_not_reached_stays_open(county):
    answer(county, {"N00": "No risk", "N01": "Not reached", "N10": "Proposed for monitoring"})
    assert set(run_after(county, 1)) == {"N01"}, "a closed lead still spends its place"
    assert county.rows("select source, visited, confirmed from lead_outcomes order by 1") == [
        ("check", 1, 1),
        ("forecast", 1, 0),
    ]
    assert "a visit has closed its lead" in county.cli("explain", "N00").out


def test_a_late_word_that_a_household_was_not_reached_gives_it_its_place_back(county):
    incomes = {"N01": 7200, "N05": 3000, "N06": 3500, "N07": 4100, "N08": 4200}
    county.drop("b.csv", wave(2024, {name: {"income": each} for name, each in incomes.items()}))
    assert "N01" not in run_after(county, 300)
    county.drop("late.csv", [{"Lead ID": "L1-N01", "Result": "Not reached"}])
    assert "N01" in run_after(county, 301)


def test_a_household_not_reached_keeps_its_place_in_the_next_wave(county):
    answer(county, {"N01": "Not reached"})
    run_after(county, 1)
    fallen = {"N01": {"income": 7000}, "N05": {"income": 3000}, "N06": {"income": 3500}}
    county.drop("b.csv", wave(2024, fallen))
    leads = run_after(county, 300)
    assert (set(leads), leads["N01"]["lead_id"]) == ({"N01", "N05"}, "L1-N01")


def test_results_outlast_a_change_to_numbering_within_townships(county):
    answer(county, {"N00": "No risk"})
    run_after(county, 1)
    county.configure(SETTINGS + '[identity]\nnumbered_within = ["township"]')
    assert set(run_after(county, 2)) == {"north/N01", "north/N10"}
    county.drop("late.csv", "Lead ID,Result\nL1-N10,No risk\n")
    assert set(run_after(county, 3)) == {"north/N01"}


@pytest.mark.parametrize(
    ("change", "comes_back"),
    [({"income": 9500}, False), ({"income": 7900}, True), (UNSAFE, True)],
    ids=["a small fall", "a clear fall", "a new reason"],
)
def test_a_dismissed_lead_comes_back_only_for_news(county, change, comes_back):
    first = open_leads(county)["N00"]["lead_id"]
    answer(county, {"N00": "No risk", "N10": "Data error"})
    run_after(county, 1)
    county.drop("b.csv", wave(2024, {"N00": change, "N10": UNSAFE}))
    leads = run_after(county, 300)
    assert ("N00" in leads, "N10" in leads) == (comes_back, False)
    assert first not in {lead["lead_id"] for lead in leads.values()}


def test_a_reason_that_arose_after_the_visit_is_not_dismissed_with_it(county):
    results = f"Lead ID,Result,Visit date\nL1-N10,No risk,{DAY + timedelta(2)}\n"
    county.drop("medical.csv", "household_id,patient,costs\nN10,P1,8200\n")
    run_after(county, 5)
    county.drop("back.csv", results)
    assert run_after(county, 6)["N10"]["lead_id"] == "L2-N10"


def test_an_old_copy_of_the_workbook_reopens_nothing(county):
    workbook = county.workspace.out / "North" / "visits.xlsx"
    old_copy = filled_workbook(workbook, {"N10": "Not reached"})
    answer(county, {"N10": "No risk"})
    run_after(county, 1)
    county.drop("old.xlsx", old_copy)
    assert "N10" not in run_after(county, 2)


def test_withdrawing_a_workbook_reopens_its_leads(county):
    answer(county, {"N10": "No risk"})
    run_after(county, 1)
    assert county.cli("withdraw", "back.xlsx").status == 0
    assert run_after(county, 2)["N10"]["lead_id"] == "L1-N10"


def test_a_correction_that_removes_the_reason_removes_the_lead(county):
    county.drop("b.csv", wave(2023))
    assert set(run_after(county, 1)) == {"N00", "N01"}


def test_another_countys_workbook_is_reported(county):
    county.drop("back.csv", "Lead ID,Result\nL1-X99,No risk\n")
    assert "unknown_visits" in {problem.kind for problem in county.run(DAY).problems}


def test_results_typed_into_the_workbook_where_it_lies_survive_a_new_report(county):
    workbook = county.workspace.out / "North" / "visits.xlsx"
    workbook.write_bytes(filled_workbook(workbook, {"N10": "No risk"}))
    os.utime(workbook.with_name("index.html"), (time.time() - 90,) * 2)
    os.utime(workbook, (time.time() - 60,) * 2)
    run_after(county, 1)
    assert "N10" not in run_after(county, 2)


@pytest.mark.parametrize("form", ["xlsx", "ods", "xls"])
@pytest.mark.needs("soffice")
def test_a_workbook_sorted_and_saved_by_libreoffice_records_its_results(county, tmp_path, form):
    workbook = openpyxl.load_workbook(county.workspace.out / "North" / "visits.xlsx")
    sheet = workbook.active
    (choices,) = sheet.data_validations.dataValidation
    header, *rows = map(list, sheet.values)
    for row in rows:
        row[header.index("Result")] = choices.formula1.strip('"').split(",")[row[2] == "N10"]
    sheet.delete_rows(2, len(rows))
    for row in sorted(rows, key=lambda row: row[2], reverse=True):
        sheet.append(row)
    workbook.save(tmp_path / "typed.xlsx")
    profile = f"-env:UserInstallation={(tmp_path / 'profile').as_uri()}"
    convert = ["--headless", "--convert-to", form, "--outdir", tmp_path / "saved"]
    subprocess.run(["soffice", profile, *convert, tmp_path / "typed.xlsx"], check=True, timeout=120)
    county.drop(f"back.{form}", tmp_path / "saved" / f"typed.{form}")
    run_after(county, 1)
    assert county.rows("select household_id, result, status from leads order by 1") == [
        ("N00", "not_reached", "open"),
        ("N01", "not_reached", "open"),
        ("N10", "no_risk", "closed"),
    ]


def test_a_check_that_was_put_right_and_fails_again_is_a_new_reason(county):
    answer(county, {"N10": "Already helped"})
    county.drop("b.csv", wave(2024) + wave(2025, {"N10": UNSAFE}) + wave(2026, {"N10": UNSAFE}))
    assert run_after(county, 900)["N10"]["lead_id"] == "L2-N10"


def test_closed_leads_still_spend_the_budget_of_a_renamed_township(county):
    answer(county, {"N00": "No risk"})
    county.configure(SETTINGS + '[[areas.changes]]\nyear = 2023\nold = ["North"]\nnew = "Union"')
    leads = run_after(county, 1)
    assert (set(leads), leads["N01"]["township"]) == ({"N01", "N10"}, "Union")


def test_the_workbooks_rows_are_tall_enough_for_every_reason(county):
    sheet = openpyxl.load_workbook(county.workspace.out / "North" / "visits.xlsx").active
    number = next(row[0].row for row in sheet.rows if row[2].value == "N10")
    assert (
        sheet.row_dimensions[number].height >= 15 * len(open_leads(county)["N10"]["reasons"]) > 15
    )
