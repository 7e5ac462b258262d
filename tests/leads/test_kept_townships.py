"""Leaving other townships' leads standing must give what ranking everybody again gives."""

import random
from datetime import timedelta

import pytest

from povwatch.pipeline import locked_run
from tests.county import County
from tests.township import DAY, SETTINGS, open_leads, wave

TOWNSHIPS = ("North", "South", "East", "West")
RESULTS = ("No risk", "Not reached", "Proposed for monitoring")


@pytest.fixture(scope="module")
def first_report(tmp_path_factory):
    county = County(tmp_path_factory.mktemp("four_townships"))
    county.configure(SETTINGS)
    unsafe = {f"{name[0]}10": {"unsafe_house": "yes"} for name in TOWNSHIPS}
    county.drop("a.csv", wave(2023, unsafe, TOWNSHIPS, households=40))
    county.run(DAY)
    return county


def ledger(county):
    names = ("leads", "lead_decisions", "store.leads", "store.lead_rules")
    with locked_run(county.workspace) as run:
        return {name: run.db.query(f"from {name} order by all") for name in names}


def test_a_history_of_visits_and_lists_gives_the_leads_of_ranking_everybody(county, first_report):
    draw, whole = random.Random(1), County(county.root.with_name("whole"))
    for each in (county, whole):
        each.copy_from(first_report)
    steps = draw.sample(["visits", "list", "unknown", "nothing", "correction"], 5)
    for number, step in enumerate(["visits", "list", *steps, "undo"]):
        ids = sorted(lead["lead_id"] for lead in open_leads(county).values())
        household = f"{draw.choice('NSEW')}{draw.randrange(40):02}"
        rows = {
            "visits": [
                {"Lead ID": id, "Result": draw.choice(RESULTS)} for id in draw.sample(ids, 3)
            ],
            "list": [{"household_id": household, "patient": "P", "costs": 9000 + number}],
            "unknown": [{"Lead ID": f"L1-{household}", "Result": "Not reached"}],
            "correction": wave(2023, {"S30": {"income": 3000}}, ["South"], households=40),
        }.get(step)
        whole.execute("delete from township_editions where stage = 'leads'")
        for each in (county, whole):
            if rows:
                each.drop(f"{number}.csv", rows)
            elif step == "undo":
                each.take_back("0.csv")
            assert each.run(DAY + timedelta(4 * number)).ok
        assert ledger(county) == ledger(whole), step


def test_results_leave_other_townships_standing_unless_an_earlier_stage_ran(county, first_report):
    def townships_redone(day):
        county.execute("update lead_decisions set decision = 'marked'")
        county.run(DAY + timedelta(day))
        redone = county.query("from lead_decisions where decision <> 'marked'")
        return {row["township"] for row in redone}

    county.copy_from(first_report)
    county.drop("back.csv", [{"Lead ID": "L1-N10", "Result": "No risk"}])
    assert townships_redone(1) == {"North"}
    county.execute("delete from stages where stage = 'forecast'")
    assert townships_redone(2) == set(TOWNSHIPS)
