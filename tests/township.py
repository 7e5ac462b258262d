"""A small made-up panel in which a test decides who gets a lead, and a way to answer leads."""

import io
from datetime import date

import openpyxl

DAY = date(2025, 3, 3)
SETTINGS = """
[fields]
year = {}
township = {}
village = {}
income = {}
head = { private = true }
unsafe_house = { type = "flag" }

[lines]
poverty = 4000
monitoring = 7300

[features]
income = { better = "higher" }

[deprivations]
low_income = { when = "income < poverty_line", cause = "income" }

[checks.unsafe]
when = "unsafe_house"
lead = true
cause = "housing"
label = "Unsafe house"

[lists.medical]
when = "costs >= 5000"
show = ["costs"]
cause = "health"
label = "Medical list"
fields = { household_id = {}, patient = { private = true }, costs = { type = "number" } }
"""


def wave(year, changes=None, townships=("North",), households=20):
    """Households N00, N01, ... with rising incomes, all well above the line."""
    rows = [
        {
            "household_id": f"{township[0]}{number:02}",
            "year": year,
            "township": township,
            "village": "Upper" if number % 2 else "Lower",
            "income": 10_000 + 500 * number,
            "head": f"Head-{township[0]}{number:02}",
            "unsafe_house": "no",
        }
        for township in townships
        for number in range(households)
    ]
    return [{**row, **(changes or {}).get(row["household_id"], {})} for row in rows]


def open_leads(county):
    leads = county.query("from leads where status <> 'closed'")
    assert len(leads) == len({lead["household_id"] for lead in leads})
    return {lead["household_id"]: lead for lead in leads}


def filled_workbook(path, results):
    """The township's workbook with a result typed in for some households."""
    workbook = openpyxl.load_workbook(path)
    header, *rows = workbook.active.rows
    result = next(cell.column - 1 for cell in header if cell.value in ("Result", "核查结果"))
    for row in rows:
        row[result].value = results.get(row[2].value)
    content = io.BytesIO()
    workbook.save(content)
    return content.getvalue()


def answer(county, results, folder="North"):
    county.drop(
        "back.xlsx", filled_workbook(county.workspace.out / folder / "visits.xlsx", results)
    )
