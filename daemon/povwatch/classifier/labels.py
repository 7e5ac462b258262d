"""Which of the known states a model can learn."""

import re
from dataclasses import dataclass

from povwatch.classifier.known import rules_by_income
from povwatch.errors import Skipped
from povwatch.run import Run
from povwatch.settings import Settings

STATES = ("poor", "unstable", "stable")
FEWEST_HOUSEHOLDS = 10  # Of a state, in every fold.
_SMALLEST_SHARE = 0.002


@dataclass(frozen=True)
class Labels:
    source: str  # recorded, or rule where the lines or scores had to supply some.
    classes: list[str]  # Worst first.
    rows: list[int]  # In each class.


def class_of_state(classes: list[str]) -> dict[str, int]:
    """A not-stable state too rare to learn joins the other one; a rare stable state is left out."""
    joined = {"poor": 0, "unstable": 0} if "stable" in classes else {}
    return joined | {state: label for label, state in enumerate(classes)}


def learnable_labels(run: Run) -> Labels:
    """Recorded states if there are enough of them; otherwise the rule fills the blanks."""
    for source in ("recorded", "rule") if run.settings.states.recorded else ("rule",):
        run.db.set(label_source=source, folds=run.settings.states.folds)
        run.db.view("trajectories/labelled_rows")
        counts = {row["state"]: row for row in run.db.rows("trajectories/label_counts")}
        total = sum(row["rows"] for row in counts.values())
        classes = [
            state
            for state in STATES
            if state in counts
            and counts[state]["fewest_households"] >= FEWEST_HOUSEHOLDS
            and counts[state]["rows"] >= _SMALLEST_SHARE * total
        ]
        if len(classes) > 1:
            class_of = class_of_state(classes)
            rows = [
                sum(row["rows"] for state, row in counts.items() if class_of.get(state) == label)
                for label in range(len(classes))
            ]
            return Labels(source, classes, rows)
    raise Skipped("states.too_few", households=FEWEST_HOUSEHOLDS, folds=run.settings.states.folds)


def rule_inputs(run: Run, labels: Labels, features: list[str]) -> list[str]:
    """The features from which the labels were computed, and which so give the answer away."""
    settings = run.settings
    rules = [settings.states.recorded or ""]
    if labels.source == "rule":
        deprivations = [deprivation.when for deprivation in settings.deprivations.values()]
        rules += ["income"] if rules_by_income(run) else deprivations
    used = _names_in(settings, " ".join(rules))
    return [
        name
        for name in features
        if used & {name, *_names_in(settings, settings.features[name].sql or "")}
    ]


def _names_in(settings: Settings, sql: str) -> set[str]:
    words = re.findall(r"\w+", re.sub(r"'[^']*'", "", sql))
    return set(words) & {*settings.fields, *settings.features}
