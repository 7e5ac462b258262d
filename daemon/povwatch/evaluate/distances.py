"""The MMTS paper's comparison, with our default beside the rule as published."""

import math

import numpy as np

from povwatch.evaluate.comparison import Cell, Column, Effort, Row, Table
from povwatch.methods.arrays import Integers
from povwatch.methods.mmts import thin
from povwatch.methods.mmts_protocol import METHODS, trial
from povwatch.mmts.cohort import Cohort, read_cohort
from povwatch.run import Run

REPEATS = 30
LEAST_REFERENCE, LEAST_ABNORMAL = 30, 10
LEAST_SAMPLED_GROUP = 100


def compare(run: Run, effort: Effort) -> list[Table]:
    say, cohort = run.say, read_cohort(run)
    cohort.require(LEAST_REFERENCE, LEAST_ABNORMAL)
    rows, repeats = _sample(cohort, effort.households), effort.repeats or REPEATS
    panel, outcomes = cohort.panel[rows], cohort.outcomes[rows]
    poor = cohort.households["is_poor"].to_numpy()[rows]
    title = say("mmts.comparison.title")
    trials = [
        {method: trial(method, panel, outcomes, poor, seed) for method in METHODS}
        for seed in effort.track(range(repeats), title)
    ]

    columns = {
        name: Column(say(f"mmts.metric.{name}"), "higher")
        for name in ("accuracy", "sensitivity", "specificity", "g_means", "g_means_poor")
    }
    if not poor.any():
        del columns["g_means_poor"]
    columns["richest_share"] = Column(say("mmts.metric.richest_share"), "lower")
    columns |= {
        name: Column(say(f"mmts.metric.{name}"), None, 2) for name in ("reduction", "alpha")
    }
    table_rows = [
        Row(
            say(f"mmts.comparison.{method}"),
            [Cell.mean_of(t[method].get(name, math.nan) for t in trials) for name in columns],
            is_default=method == "default",
        )
        for method in METHODS
    ]
    return [Table(title, list(columns.values()), table_rows, _notes(run, cohort, rows, repeats))]


def _sample(cohort: Cohort, most: int) -> Integers:
    """The same share of each group, except that a small group is not thinned away."""
    rows = cohort.labelled
    share, abnormal = min(most / len(rows), 1), cohort.abnormal[rows]
    chosen = np.zeros(len(rows), bool)
    for group in abnormal, ~abnormal:
        chosen |= thin(group, max(round(share * group.sum()), LEAST_SAMPLED_GROUP))
    return rows[chosen]


def _notes(run: Run, cohort: Cohort, rows: Integers, repeats: int) -> list[str]:
    reference, abnormal = cohort.group_sizes(rows)
    _, waves, variables = cohort.panel.values.shape
    sizes = {"reference": reference, "abnormal": abnormal, "waves": waves, "variables": variables}
    notes = [run.say("mmts.comparison.protocol", repeats=repeats, **sizes)]
    if len(rows) < len(cohort.labelled):
        notes.append(run.say("mmts.comparison.sampled", total=len(cohort.labelled)))
    notes.append(run.say("mmts.comparison.terms", reference=run.settings.mmts.reference))
    if cohort.households["is_poor"].gather(rows).any():
        notes.append(run.say("mmts.comparison.poor_only"))
    if cohort.circular:
        notes.append(run.say("mmts.circular"))
    return notes
