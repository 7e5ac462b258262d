"""The forecast against simple rules and plain models, on the two real panels.

Needs POVWATCH_REFERENCE_DATA. Every figure is by rolling origin, and none depends on the machine.
"""

import os
import tempfile
from pathlib import Path

from benchmarks.harness import report
from povwatch.forecast.contest import Contest
from povwatch.methods.backtest import MODEL, score_trials
from tests.county import County
from tests.forecast.panels import run_forecast, with_published

PANELS = ("de_health", "pk_graduation")
RIVALS = ("lowest_income", "highest_score", "logistic", "forest", "xgboost")


def panel_trials(name, reference, folder):
    county = County(folder / name)
    settings = Path(__file__).parent.parent / "tests" / "panels" / f"{name}.toml"
    county.configure(settings.read_text(encoding="utf-8"))
    county.drop("panel.csv", reference / name / "panel.csv")
    run_forecast(county)
    return with_published(county, lambda run: list(Contest.read(run, 10**6).case_trials()))


def pooled(trials):
    return {(s.model, s.metric): s for s in score_trials(trials) if s.year is None}


def main():
    reference = Path(os.environ["POVWATCH_REFERENCE_DATA"])
    with tempfile.TemporaryDirectory() as folder:
        trials = {name: panel_trials(name, reference, Path(folder)) for name in PANELS}
    trials["pooled"] = [trial for name in PANELS for trial in trials[name]]
    for name, its_trials in trials.items():
        scores = pooled(its_trials)
        origins = ", ".join(str(trial.origin) for trial in its_trials)
        print(f"{name}: from {origins}; {scores[MODEL, 'cases'].value} cases")
        for model in (MODEL, *RIVALS):
            caught, auc = scores[model, "caught_10"].value, scores[model, "auc"].value
            report(f"  {model}: caught at 10% (AUC {auc:.3f})", caught, "")
        limit = 0.02 if name == "de_health" else None
        report("  calibration error", scores[MODEL, "calibration_error"].value, "", at_most=limit)
    for rival in RIVALS:
        gain = scores[MODEL, f"gain_over_{rival}"]
        name = f"pooled gain over {rival} (95%: {gain.low:.2f} to {gain.high:.2f})"
        report(name, gain.value, "times", at_least=1.1 if rival == "lowest_income" else 1)


if __name__ == "__main__":
    main()
