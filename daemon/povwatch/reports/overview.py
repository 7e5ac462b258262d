"""What the county overview shows."""

from typing import Any
from urllib.parse import quote

from povwatch.reports.figures import WHOLE, Figures, at_year
from povwatch.reports.folders import PAGE, Township
from povwatch.reports.maps import AreaMap
from povwatch.run import Run


def overview(run: Run, figures: Figures, places: dict[Township, str]) -> dict[str, Any]:
    townships = [
        {
            **summary,
            "link": quote(f"{places[township]}/{PAGE}"),
            "now": at_year(figures.trends[figures.own_area(township)], summary["year"]),
        }
        for township, summary in figures.townships.items()
    ]
    year = max((township["year"] for township in townships), default=0)
    shares_poor = [
        {**township, "value": township["now"]["h"]}
        for township in townships
        if township["now"] and township["township"]
    ]
    return {
        "today": run.today,
        "year": year,
        "townships": townships,
        "counties": sorted({county for county, _ in places if county}),
        "trend": figures.trends[WHOLE],
        "now": at_year(figures.trends[WHOLE], year),
        "indicators": [row for row in figures.indicators[WHOLE] if row["year"] == year],
        "map": AreaMap(run).shade(shares_poor),
        "outcomes": run.db.query("from lead_outcomes order by visited desc, source"),
        "unmatched": run.db.value("select count(*) from unmatched_list_rows"),
        "basis": figures.basis,
        "halted": figures.halted,
        "k": float(run.settings.measure.k),
    }
