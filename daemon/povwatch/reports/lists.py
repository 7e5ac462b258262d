"""Each township's open leads, as its report shows them."""

from collections import defaultdict
from collections.abc import Collection
from datetime import timedelta
from typing import Any

from povwatch.database import Row
from povwatch.reports.figures import by_township
from povwatch.reports.folders import Township
from povwatch.run import Run


def show_leads(run: Run) -> None:
    """A mail's count of new leads must leave out those of the last mail, however recent."""
    due = run.today + timedelta(run.settings.leads.overdue_days)
    run.db.set(due_if_fresh=None if run.settings.mail else due)
    run.db.view("reports/shown_leads")


class Lists:
    """Has a digest of every list at once, so that only those that changed need be read."""

    def __init__(self, run: Run) -> None:
        self._db = run.db
        run.db.temp("reports/lead_trajectories")
        run.db.view("reports/open_leads")
        self.digests = by_township(run.db.rows("reports/list_digests"))

    def read(self, townships: Collection[Township]) -> dict[Township, dict[str, Any]]:
        places = [row["place"] for township in townships for row in self.digests[township]]
        leads = by_township(self._db.rows("reports/chosen_lists", places=places))
        return {township: _by_village(leads[township]) for township in townships}


def _by_village(leads: list[Row]) -> dict[str, Any]:
    """The village with the most urgent work comes first."""
    villages: dict[str | None, list[Row]] = defaultdict(list)
    for lead in leads:
        villages[lead["village"]].append(lead)
    return {
        "leads": leads,
        "villages": sorted(villages.items(), key=lambda pair: _urgency(pair[1])),
    }


def _urgency(leads: list[Row]) -> tuple[int, int]:
    return -sum(lead["priority"] == 1 for lead in leads), -len(leads)
