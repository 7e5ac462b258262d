import shutil

import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from povwatch.pipeline import locked_run
from povwatch.reports.folders import township_folders
from povwatch.reports.townships import write_reports
from tests.township import DAY, SETTINGS, wave

AWKWARD = ["<script>", "=1+1", "../x", "CON", "north", "North", "index.html", "{=1+1}"]
names = (
    st.none() | st.text(min_size=1) | st.sampled_from([*AWKWARD, "all", "unassigned", "a.", "a"])
)


@given(st.lists(st.tuples(names, names), min_size=1, unique=True))
@settings(derandomize=True, max_examples=200)
def test_any_names_get_separate_folders_that_every_system_allows(townships):
    folders = township_folders(townships).values()
    assert len({folder.casefold() for folder in folders}) == len(townships)
    for part in (part for folder in folders for part in folder.split("/")):
        assert not set(part) & set('<>:"\\|?*\0\n')
        assert part == part.strip(". ")
        assert part.split(".")[0].upper() not in ("", "CON", "NUL")
        assert len(part.encode()) <= 255


def test_ordinary_names_are_their_own_folders():
    assert township_folders([("青山县", "城关镇"), ("青山县", "St. Mary (East)")]) == {
        ("青山县", "城关镇"): "青山县/城关镇",
        ("青山县", "St. Mary (East)"): "青山县/St. Mary (East)",
    }


def test_awkward_names_stay_text(county):
    county.configure(SETTINGS)
    rows = [
        {**row, "household_id": f"{name}{place}", "township": name, "village": name, "head": name}
        for name in AWKWARD
        for place, row in enumerate(wave(2023, {"N00": {"unsafe_house": "yes"}}, households=2))
    ]
    county.drop("a.csv", rows)
    county.run(DAY)
    out = county.workspace.out
    reports = dict(county.rows("select township, folder from township_reports"))
    assert set(reports) == set(AWKWARD)
    assert {path.parent for path in county.root.rglob("summary.txt")} == {
        out / folder for folder in reports.values()
    }
    assert not any("<script" in page.read_text() for page in out.rglob("*.html"))
    for name, folder in reports.items():
        row = list(openpyxl.load_workbook(out / folder / "visits.xlsx").active.rows)[1]
        assert [(cell.value, cell.data_type) for cell in (row[1], row[3])] == [(name, "s")] * 2


@pytest.fixture
def two_townships(county):
    county.configure(SETTINGS)
    county.drop("a.csv", wave(2023, townships=("North", "South")))
    county.run(DAY)
    return county.workspace.out


def text_of(path):
    if path.suffix == ".xlsx":
        return str(list(openpyxl.load_workbook(path).active.values))
    return path.read_text()


def test_only_the_workbook_and_the_sheets_carry_names(county, two_townships):
    files = {path.name: text_of(path) for path in (two_townships / "North").iterdir()}
    assert {name for name in files if "Head-N00" in files[name]} == {
        "visits.xlsx",
        "visit-sheets.html",
    }
    assert {name for name in files if "N00" not in files[name]} == {"summary.txt"}
    assert not any("S00" in text or "South" in text for text in files.values())
    assert b"Head-" not in county.workspace.published.read_bytes()
    assert not any(
        path.stat().st_mode & 0o077 for path in (two_townships, *two_townships.rglob("*"))
    )


def test_a_renamed_townships_old_folder_goes_and_its_leads_stay(county, two_townships):
    before = county.rows("select lead_id from leads order by 1")
    county.configure(SETTINGS + '[[areas.changes]]\nyear = 2024\nold = ["South"]\nnew = "Lakeside"')
    county.run(DAY)
    assert {path.name for path in two_townships.iterdir() if path.is_dir()} == {"North", "Lakeside"}
    assert county.rows("select lead_id from leads order by 1") == before


def test_a_deleted_report_is_written_again(county, two_townships):
    shutil.rmtree(two_townships / "South")
    county.run(DAY)
    assert (two_townships / "South" / "index.html").exists()


def test_one_townships_correction_leaves_anothers_version_alone(county, two_townships):
    versions = "select version from township_reports order by township"
    north, south = county.rows(versions)
    county.drop("b.csv", wave(2023, {"S10": {"unsafe_house": "yes"}}, townships=("South",)))
    county.run(DAY)
    assert [version in (north, south) for version in county.rows(versions)] == [True, False]


def raise_the_countys_rate(county):
    poorer = {"S10": {"income": 3000, "unsafe_house": "yes"}}
    county.drop("b.csv", wave(2023, poorer, townships=("South",)))
    county.run(DAY)


def test_anothers_correction_renews_a_townships_page_and_keeps_its_sheets(county, two_townships):
    def texts():
        return {path.name: text_of(path) for path in (two_townships / "North").iterdir()}

    before = texts()
    raise_the_countys_rate(county)
    kept = texts()
    assert [name for name in kept if kept[name] != before[name]] == ["index.html"]
    assert "S10" in text_of(two_townships / "South" / "visits.xlsx")
    shutil.rmtree(two_townships / "North")
    county.run(DAY)
    assert texts() == kept


def test_anothers_correction_that_moves_no_shown_digit_leaves_a_page_alone(county):
    def rewritten_when_rate_becomes(rate):
        with locked_run(county.workspace, DAY) as run:
            run.db.execute("update poverty_measures set h = ? where level = 'all'", [rate])
            written = page.stat().st_mtime_ns
            write_reports(run)
        return page.stat().st_mtime_ns != written

    page = county.workspace.out / "North" / "index.html"
    county.configure(SETTINGS)
    county.drop("a.csv", wave(2023, townships=("North", "South")))
    county.run(DAY)
    assert rewritten_when_rate_becomes(0.2341) and "23.4%" in page.read_text()
    assert not rewritten_when_rate_becomes(0.2344)
    assert rewritten_when_rate_becomes(0.2346) and "23.5%" in page.read_text()


def test_a_workbook_saved_in_place_is_not_passed_on_as_a_blank_one(county, two_townships):
    path = two_townships / "North" / "visits.xlsx"
    blank = text_of(path)
    book = openpyxl.load_workbook(path)
    book.active["Z2"] = "typed here"
    book.save(path)
    raise_the_countys_rate(county)
    assert text_of(path) == blank
    assert ["typed here" in text_of(file) for file in county.workspace.inbox.glob("*.xlsx")] == [
        True
    ]
