from povwatch.run import Run
from povwatch.stage import Stage

REPORT_SETTINGS = ("reports", "synthetic", "dimensions", "contacts")
_RESULTS = (
    "households",
    "scores",
    "return_rates",
    "findings",
    "states",
    "pathways",
    "mmd",
    "forecasts",
)


def _map_file(run: Run) -> object:
    path = run.workspace.root / (run.settings.reports.map or "")
    return (path.stat().st_mtime_ns, path.stat().st_size) if path.is_file() else None


def _lost_report(run: Run) -> bool:
    folders = ["", *(row["folder"] for row in run.db.query("select folder from township_reports"))]
    return not all((run.workspace.out / folder / "index.html").exists() for folder in folders)


COUNTY_PAGES = Stage(
    name="county_pages",
    run="povwatch.reports.writing:write_county_pages",
    reads=(*_RESULTS, "state_scores", "wave_jumps", "departures"),
    writes=("model_scores",),
    settings=REPORT_SETTINGS,
    token=_map_file,
    lost=lambda run: not (run.workspace.out / "models.html").exists(),
)

REPORTS = Stage(
    name="reports",
    run="povwatch.reports.townships:write_reports",
    reads=(*_RESULTS, "leads", "wave_jumps"),
    writes=("township_reports",),
    keeps=("township_reports",),
    settings=REPORT_SETTINGS,
    token=lambda run: (_map_file(run), run.settings.mail is None),
    lost=_lost_report,
)
