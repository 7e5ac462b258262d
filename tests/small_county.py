"""Two townships of made-up households, small enough to run many times."""

import random

WITH_MODEL_LEADS = """
[fields]
year = {}
county = {}
township = {}
village = {}
income = {}
hours = { type = "number" }
head = { private = true }

[contacts]
head = { sql = "head" }

[lines]
poverty = 100

[features]
income = { dimension = "economy", better = "higher" }
hours = { dimension = "work", better = "higher" }

[deprivations]
low_income = { when = "income < poverty_line", weight = 1, dimension = "economy" }
few_hours = { when = "hours < 22", weight = 1, dimension = "work" }

[checks.below_line]
when = "income < poverty_line"
lead = true
"""

# Only the poor are listed, so that a test knows the count.
SETTINGS = WITH_MODEL_LEADS + "[leads]\nbudget = 0\n"

OPERATOR, NORTH, SOUTH = "officer@example.org", "north@example.org", "south@example.org"


def wave(year, townships=("North", "South"), households=40, county="Hill", poor=4, seed=0):
    """In each township the first `poor` households are below the line."""
    rows = []
    for township in townships:
        draw = random.Random(f"{year} {township} {seed}")
        rows += [
            {
                "household_id": f"{county}-{township}-{number:03}",
                "year": year,
                "county": county,
                "township": township,
                "village": f"Village {number % 2 + 1}",
                "income": draw.randint(60, 90) if number < poor else draw.randint(160, 260),
                "hours": draw.randint(20, 50),
                "head": f"Synthetic Head {number}",
            }
            for number in range(households)
        ]
    return rows


def mail_section(server, extra="", townships=None):
    townships = {"North": [NORTH], "South": [SOUTH]} if townships is None else townships
    entries = "\n".join(f'"{name}" = {addresses}' for name, addresses in townships.items())
    return f"""
[mail]
host = "127.0.0.1"
port = {server.port}
security = "{server.security}"
ca_file = '{server.ca_file}'
sender = "povwatch@example.org"
operator = ["{OPERATOR}"]
per_minute = 60000
{extra}

[mail.townships]
{entries}
"""
