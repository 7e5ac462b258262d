"""The stage: refits when that is due, and otherwise scores only the townships that changed."""

from dataclasses import asdict

import numpy as np
import polars as pl

from povwatch.editions import make_all_due
from povwatch.errors import Skipped
from povwatch.forecast import inputs
from povwatch.forecast.fitted import Fitted, PartsCache
from povwatch.forecast.review import publish_backtest
from povwatch.forecast.scoring import score
from povwatch.forecast.stage import BACKTEST, FORECASTS
from povwatch.forecast.training import train
from povwatch.methods.backtest import MODEL
from povwatch.methods.blend import BASELINES, Blend, baselines
from povwatch.methods.histories import Histories
from povwatch.methods.trust import Verdict
from povwatch.models import ModelShelf
from povwatch.run import Run
from povwatch.schema import create_relation


def forecast(run: Run) -> None:
    if not run.db.value("select count(*) from households"):
        raise Skipped("forecast.no_rows")
    inputs.publish_outcomes(run)
    [depth] = run.db.rows("forecast/history_depth")
    sections = ("language", "forecast", "deprivations", "measure", "states", "areas")
    recipe = [depth, *(getattr(run.settings, section) for section in sections)]
    shelf = ModelShelf(run, "forecast", recipe)
    stored = shelf.current() if run.db.value("select count(*) from forecast_basis") else None
    if not stored:
        make_all_due(run.db)
    _open_due_townships(run)
    if stored:
        fitted = Fitted.restore(stored["fitted"])
        run.db.run("forecast/forget_changed")
        rows = inputs.request(run, "unscored")
        score(run, fitted, rows, inputs.read_histories(run))
    else:
        fitted = _refit(run, shelf, depth["waves"])
    run.db.set(shock_variance=fitted.blend.wave_variance + fitted.area_variance)
    run.db.execute("delete from expected_cases")
    run.db.fill("forecast/expected_cases")


def _open_due_townships(run: Run) -> None:
    inputs.open_observations(run)
    run.db.temp("forecast/eligible")
    if not run.db.rows("forecast/any_eligible"):
        raise Skipped("forecast.nobody_eligible", outcome=run.settings.forecast.outcome)
    run.db.temp("forecast/townships_now")
    run.db.view("forecast/unscored")


def _refit(run: Run, shelf: ModelShelf, waves: int) -> Fitted:
    for relation in FORECASTS + BACKTEST:
        create_relation(run.db, relation)
    cache = PartsCache((shelf.previous() or {}).get("parts", {}), inputs.directions(run.settings))
    inputs.open_pairs(run)
    fitted = _learn(run, cache)
    network = None
    if run.settings.forecast.grade_model != "default":
        from povwatch.forecast.network import fit_network

        network = fit_network(run, waves)
    rows = inputs.request(run, "unscored")
    histories = inputs.read_histories(run)
    paired = run.db.value("select count(*) from pairs")
    fitted = fitted or _by_rule("few_cases" if paired else "one_wave", histories)
    fitted.network = network
    score(run, fitted, rows, histories)
    _publish_basis(run, fitted)
    shelf.save({"fitted": asdict(fitted), "parts": cache.used})
    return fitted


def _learn(run: Run, cache: PartsCache) -> Fitted | None:
    fitted, backtest = train(run, cache)
    if fitted:
        publish_backtest(run, backtest, fitted.verdict)
    return fitted


def _by_rule(basis: str, histories: Histories) -> Fitted:
    blend = Blend.of_baselines(histories)
    telling = np.ptp(baselines(histories, blend.typical), axis=0) > 0
    known = ~np.isnan([histories.income, histories.column("score")]).all(axis=1)
    if not known.any():
        raise Skipped("forecast.nothing_to_rank_by")
    return Fitted(Verdict(basis, BASELINES[np.argmax(known.astype(int) + telling)]), blend)


def _publish_basis(run: Run, fitted: Fitted) -> None:
    basis, baseline = fitted.verdict
    rows = run.db.query("from forecast_scores where year is null and metric = 'caught_10'")
    caught = {row["model"]: row["value"] for row in rows}
    note = run.say(
        f"forecast.basis.{basis}",
        rule=run.say(f"forecast.rule.{baseline}"),
        ours=caught.get(MODEL),
        theirs=caught.get(baseline),
    )
    grade_source = "default" if fitted.parts else "present_grade"
    row = {
        "basis": basis,
        "baseline": baseline,
        "lean": fitted.verdict.lean,
        "outcome": run.settings.forecast.outcome,
        "grade_source": run.settings.forecast.grade_model if fitted.network else grade_source,
        "note": note,
    }
    run.db.fill_from("forecast_basis", pl.DataFrame([row]))
