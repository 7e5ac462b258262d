"""Finds waves that jump: mass departures, a township replaced by another, a feature that leaps."""

from collections.abc import Iterator

from povwatch.checks.stage import JUMPS
from povwatch.database import Row
from povwatch.editions import drop_changed, find_changes
from povwatch.run import Run


def find_jumps(run: Run) -> None:
    jumps = [*_mass_departures(run), *_replaced_townships(run), *_leaps(run)]
    keys = ("county", "township", "year", "check_id", "message")
    columns = [[jump[key] for jump in jumps] for key in keys]
    run.db.execute(f"insert into wave_jumps select {', '.join(['unnest(?)'] * len(keys))}", columns)


def _mass_departures(run: Run) -> Iterator[Row]:
    for row in run.db.rows("checks/mass_departures"):
        yield row | {"check_id": "households_gone", "message": run.say("checks.gone", **row)}


def _replaced_townships(run: Run) -> Iterator[Row]:
    for row in run.db.rows("checks/replaced_townships"):
        vanished = run.say("checks.comma").join(row["vanished"])
        message = run.say("checks.replaced", **row | {"vanished": vanished})
        yield row | {"check_id": "township_replaced", "message": message}


def _leaps(run: Run) -> Iterator[Row]:
    db, features = run.db, list(run.settings.features)
    find_changes(run, JUMPS, features)
    drop_changed(db, by_row=JUMPS.keeps)
    if not features:
        return
    db.set(features=features)
    db.fill("checks/wave_summaries")
    columns = db.query("describe households")
    flags = {column["column_name"] for column in columns if column["column_type"] == "BOOLEAN"}
    for row in db.rows("checks/leaps"):
        show = "{:.0%}".format if row["feature"] in flags else _rounded
        message = run.say(
            "checks.leap", before=show(row["previous_mean"]), now=show(row["mean"]), **row
        )
        yield row | {"check_id": f"leap_{row['feature']}", "message": message}


def _rounded(mean: float) -> str:
    return f"{mean:,.0f}" if abs(mean) >= 100 else f"{mean:.3g}"
