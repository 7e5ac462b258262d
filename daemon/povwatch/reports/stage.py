from povwatch.stage import Stage

STAGE = Stage(
    name="reports",
    run="povwatch.reports.writing:write_county_pages",
    reads=(
        "households",
        "scores",
        "findings",
        "states",
        "pathways",
        "mmd",
        "forecasts",
        "extracts",
    ),
    settings=("reports", "synthetic", "dimensions"),
)
