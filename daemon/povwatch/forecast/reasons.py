"""What raised each high-band household's risk, as facts to check."""

import numpy as np
import polars as pl

from povwatch.forecast.fitted import Fitted
from povwatch.forecast.inputs import directions
from povwatch.methods.arrays import Floats
from povwatch.methods.blend import baselines
from povwatch.methods.histories import COLUMN, CORE, Histories
from povwatch.run import Run

# The core columns behind each built-in reason, the one for its present value first.
BUILT_IN = {
    "income": [name for name in CORE if "income" in name and not name.startswith("area")],
    "deprivation_score": ["score", "mean_score", "deprived_count"],
    "earlier_cases": ["case_share"],
}
USUAL_SAMPLE = 2_000
CANDIDATES = 8


def usual_household(fitted: Fitted, histories: Histories) -> dict[str, Floats]:
    sample = histories[:: len(histories) // USUAL_SAMPLE + 1]
    return {
        "values": np.ma.masked_invalid(sample.values).mean(axis=0).filled(np.nan),
        "contributions": _contributions(fitted, sample).mean(axis=0),
    }


def publish_reasons(run: Run, fitted: Fitted, rows: pl.DataFrame, histories: Histories) -> None:
    run.db.register("high_band", rows)
    run.db.register("pushes", _pushes(run, fitted, rows["household_id"], histories))
    run.db.set(reason_columns=["income", *run.settings.features])
    run.db.view("forecast/reason_values")
    reasons = run.db.frame("forecast/chosen_reasons")
    labels = {feature: _label(run, feature) for feature in reasons["feature"].unique()}
    flags = {row["name"] for row in run.db.rows("forecast/flag_columns")}
    texts = [
        _text(run, labels[feature], feature, value, previous, feature in flags)
        for feature, value, previous in reasons.select("feature", "value", "previous_value").rows()
    ]
    label = pl.Series([labels[feature] for feature in reasons["feature"]], dtype=pl.String)
    worded = reasons.with_columns(label=label, text=pl.Series(texts, dtype=pl.String))
    run.db.fill_from("forecast_reasons", worded)


def _contributions(fitted: Fitted, histories: Histories) -> Floats:
    coefficients = fitted.blend.coefficients
    if fitted.parts:
        contributions = fitted.parts.contributions(histories, coefficients[1:4])
    else:
        contributions = np.zeros(histories.values.shape)
    ruled = baselines(histories, fitted.blend.typical) * coefficients[4:]
    contributions[:, [COLUMN["log_income"], COLUMN["score"]]] += ruled
    return contributions


def _pushes(run: Run, fitted: Fitted, households: pl.Series, histories: Histories) -> pl.DataFrame:
    """Each household's strongest reasons, by the log odds that they add to a usual household's."""
    columns = {reason: [COLUMN[name] for name in names] for reason, names in BUILT_IN.items()}
    features = list(run.settings.features)
    for position, feature in enumerate(features, len(CORE)):
        columns.setdefault(feature, []).extend([position, position + len(features)])
    added = _contributions(fitted, histories) - fitted.usual["contributions"]
    pushes = np.column_stack([added[:, group].sum(axis=1) for group in columns.values()])
    present = [group[0] for group in columns.values()]
    direction = directions(run.settings)[present]
    unusual = direction * (histories.values[:, present] - fitted.usual["values"][present]) > 0
    pushes[np.isnan(histories.values[:, present])] = -np.inf
    strongest = np.argsort(-pushes, axis=1, kind="stable")[:, :CANDIDATES]
    row, reason = np.repeat(np.arange(len(pushes)), strongest.shape[1]), strongest.ravel()
    return pl.DataFrame(
        {
            "household_id": households.gather(row),
            "feature": pl.Series(list(columns)).gather(reason),
            "push": pushes[row, reason],
            "direction": direction[reason],
            "unusual": unusual[row, reason],
        }
    )


def _label(run: Run, feature: str) -> str:
    label = run.settings.label(feature)
    unlabelled = label == feature.replace("_", " ")
    return run.say(f"forecast.reason.{feature}") if feature in BUILT_IN and unlabelled else label


def _text(
    run: Run, label: str, feature: str, value: float, previous: float | None, is_flag: bool
) -> str:
    def shown(number: float) -> str:
        if is_flag:
            return run.say("forecast.yes" if number else "forecast.no")
        if feature == "deprivation_score":
            return f"{number:.0%}"
        return f"{number:,.0f}" if abs(number) >= 100 else f"{round(number, 3) + 0:.3g}"

    now = shown(value)
    before = now if previous is None else shown(previous)
    key = "forecast.fact" if before == now else "forecast.change"
    return run.say(key, label=label, value=now, previous=before)
