import openpyxl
import pytest

from tests.township import DAY, SETTINGS, open_leads, wave

UNSAFE = {"unsafe_house": "yes"}


@pytest.fixture(autouse=True)
def configured(county):
    county.configure(SETTINGS)


def test_one_wave_lists_the_poorest_tenth(county):
    county.drop("a.csv", wave(2023))
    county.run(DAY)
    assert set(open_leads(county)) == {"N00", "N01"}


def test_a_reason_is_a_fact_with_its_figures(county):
    county.drop(
        "a.csv", wave(2022, {"N05": {"income": 9800}}) + wave(2023, {"N05": {"income": 6900}})
    )
    county.run(DAY)
    lead = open_leads(county)["N05"]
    assert lead["reasons"][:2] == [
        "Income per head 6,900 against a monitoring line of 7,300; was 9,800 in 2022",
        "Went from stable to unstable",
    ]
    assert (lead["kind"], "worsened" in lead["sources"]) == ("return_risk", True)


def test_a_household_that_was_never_stable_is_structural(county):
    low = {"N05": {"income": 5000}}
    county.drop("a.csv", wave(2022, low) + wave(2023, low))
    county.run(DAY)
    assert open_leads(county)["N05"]["kind"] == "structural"


def test_leads_from_rules_are_never_cut_and_spend_no_budget(county):
    unsafe = {f"N{number}": UNSAFE for number in range(10, 20)}
    county.drop("a.csv", wave(2023, unsafe))
    county.run(DAY)
    leads = open_leads(county)
    assert set(leads) == {*unsafe, "N00", "N01"}
    assert (leads["N10"]["priority"], leads["N00"]["priority"]) == (1, 3)
    assert "house inspected" in leads["N10"]["measures"][0]


def test_a_shock_to_everyone_still_fits_the_budget_worst_first(county):
    fallen = {f"N{number:02}": {"income": 3000 - number} for number in range(20)}
    county.drop("a.csv", wave(2022) + wave(2023, fallen))
    county.run(DAY)
    assert set(open_leads(county)) == {"N18", "N19"}
    assert "visit budget" in county.cli("explain", "N00").out


def test_a_household_that_left_loses_its_lead(county):
    county.drop("a.csv", wave(2022, {"N10": UNSAFE}))
    county.run(DAY)
    county.drop("b.csv", [row for row in wave(2023) if row["household_id"] != "N10"])
    county.run(DAY)
    assert "N10" not in open_leads(county)
    assert "has left the file" in county.cli("explain", "N10").out


def test_a_township_that_uploads_late_keeps_its_leads(county):
    county.drop("a.csv", wave(2022, {"S10": UNSAFE}, ("North", "South")) + wave(2023))
    county.run(DAY)
    assert open_leads(county)["S10"]["year"] == 2022


def test_the_catalogue_can_be_edited(county):
    county.configure(SETTINGS + '[catalogue]\nhousing = ["Call the builder"]')
    county.drop("a.csv", wave(2023, {"N10": UNSAFE}))
    county.run(DAY)
    assert open_leads(county)["N10"]["measures"] == ["Call the builder"]


def test_a_department_list_raises_leads_and_hands_over_the_unmatched(county):
    county.drop("a.csv", wave(2023))
    county.drop("medical.csv", "household_id,patient,costs\nN10,P1,8200\nN11,P2,900\nX1,P3,7000\n")
    run = county.run(DAY)
    leads = open_leads(county)
    assert set(leads) == {"N00", "N01", "N10"}
    assert leads["N10"]["reasons"][0].endswith("costs 8,200")
    assert county.rows("select list, row_number from unmatched_list_rows") == [("medical", 4)]
    sheet = openpyxl.load_workbook(county.workspace.out / "unmatched.xlsx").active
    assert list(sheet.values)[1] == ("medical.csv", 4, "X1", "P3", 7000)
    assert run.ok
    assert not any("P3" in problem.message for problem in run.problems)


def test_a_list_is_matched_by_the_members_id_number(county):
    county.configure("""
        fields = { year = {}, income = {}, card = { level = "person", private = true } }
        identity = { person = "left(card, 3)" }
        leads = { budget = 0 }
        lists.flood.fields = { card = { private = true }, damage = { type = "number" } }
    """)
    county.drop(
        "a.csv", "household_id,year,income,card\n1,2023,9,AAA7\n1,2023,9,BBB\n2,2023,9,CCC\n"
    )
    county.drop("flood.csv", "card,damage\nAAA,10\n")
    county.run(DAY)
    assert county.rows("select household_id, sources from leads") == [("1", ["list"])]


def test_a_list_is_matched_by_the_heads_number_on_a_household_sheet(county):
    county.configure('profile = "china-registry"\nleads.budget = 0\nlines.monitoring.2023 = 7300')
    county.drop("2023/s.csv", "户编号,户主证件号码,人均纯收入\n5001,990101197501010016,9000\n")
    county.drop("m.csv", "身份证号,个人自付金额\n990101750101001,9000\n")
    county.run(DAY)
    assert county.rows("select household_id, sources from leads") == [("5001", ["list"])]


def test_a_lead_may_not_quote_a_private_column_of_a_list(county):
    county.configure(SETTINGS.replace('show = ["costs"]', 'show = ["patient"]'))
    outcome = county.cli("run")
    assert (outcome.status, "lists.medical.show" in outcome.err) == (2, True)


def test_a_dismissed_household_stays_dismissed_under_a_new_number(county):
    county.configure(SETTINGS.replace("[fields]", "[fields]\nperson_id = {}"))

    def people(year, changes):
        return [{**row, "person_id": row["head"]} for row in wave(year, changes)]

    county.drop("a.csv", people(2023, {"N10": UNSAFE}))
    county.run(DAY)
    county.drop("back.csv", "Lead ID,Result\nL1-N10,No risk\n")
    county.drop("b.csv", people(2024, {"N10": {**UNSAFE, "household_id": "N90"}}))
    county.run(DAY)
    assert "N90" not in open_leads(county)
    assert "a visit has closed its lead" in county.cli("explain", "N90").out


def test_a_relapse_after_a_recovery_is_listed_though_the_visit_found_it_as_poor(county):
    low = {"N05": {"income": 3000}}
    county.drop("a.csv", wave(2021) + wave(2022, low))
    county.run(DAY)
    assert open_leads(county)["N05"]["priority"] == 1, "a fall comes before any forecast"
    county.drop("back.csv", "Lead ID,Result\nL1-N05,Already helped\n")
    county.drop("b.csv", wave(2023) + wave(2024, low))
    county.run(DAY)
    assert open_leads(county)["N05"]["lead_id"] == "L2-N05"


def test_a_monitoring_line_below_the_poverty_line_is_reported(county):
    county.configure(SETTINGS.replace("monitoring = 7300", "monitoring = 730"))
    county.drop("a.csv", wave(2023))
    assert any("(730) is below" in problem.message for problem in county.run(DAY).problems)


def test_the_township_is_told_of_a_year_without_its_line(county):
    county.configure(SETTINGS.replace("monitoring = 7300", "monitoring = { 2022 = 7300 }"))
    county.drop("a.csv", wave(2022, townships=("North", "South")) + wave(2023))
    county.run(DAY)
    pages = [county.workspace.out / name / "index.html" for name in ("North", "South")]
    told = ["not yet entered the monitoring line" in page.read_text("utf-8") for page in pages]
    assert told == [True, False]
