"""The return-risk paper's Tables 10 and 11 by rolling origin, and the rankings of new cases."""

import math
import time

import numpy as np
from scipy.stats import mannwhitneyu
from sklearn.metrics import precision_recall_fscore_support

from povwatch.errors import Skipped
from povwatch.evaluate.comparison import Cell, Column, Effort, Row, Table
from povwatch.forecast.contest import GRADE_MODELS, MOST_ROWS, Contest
from povwatch.methods.arrays import Floats, Integers
from povwatch.methods.backtest import MODEL, RANKING_METRICS, score_trials
from povwatch.run import Run

PAPER_REPEATS = 20
GRADE_METRICS = ("accuracy", "precision", "recall", "f1")


def compare(run: Run, effort: Effort) -> list[Table]:
    if not run.db.value("select count(*) from forecast_scores"):
        raise Skipped("forecast.compare.too_short")
    contest = Contest.read(run, effort.households)
    tables = [*_case_table(run, contest), *_grade_tables(run, contest, effort)]
    if not tables:
        raise Skipped("forecast.compare.too_short")
    return tables


def _case_table(run: Run, contest: Contest) -> list[Table]:
    trials = list(contest.case_trials())
    pooled = {(s.model, s.metric): s for s in score_trials(trials) if s.year is None}
    if (MODEL, "auc") not in pooled:
        return []

    def gain(name: str) -> Cell:
        score = pooled.get((MODEL, f"gain_over_{name}"))
        if score is None:
            return Cell(math.nan)
        return Cell(score.value, remark=f"({score.low:.2f}–{score.high:.2f})")

    names = [name for name, metric in pooled if metric == "auc" and name != MODEL] + [MODEL]
    rows = [
        Row(
            run.say(f"forecast.model.{name}"),
            [*(Cell(pooled[name, metric].value) for metric in RANKING_METRICS), gain(name)],
            is_default=name == MODEL,
        )
        for name in names
    ]
    columns = [Column(run.say(f"forecast.metric.{key}"), "higher") for key in RANKING_METRICS]
    columns.append(Column(run.say("forecast.compare.gain"), decimals=2))
    notes = [
        _split_note(run, contest, [trial.origin for trial in trials]),
        run.say("forecast.compare.cases_note", cases=int(pooled[MODEL, "cases"].value)),
    ]
    return [Table(run.say("forecast.compare.cases"), columns, rows, notes)]


def _grade_tables(run: Run, contest: Contest, effort: Effort) -> list[Table]:
    origins, say = contest.grade_origins()[::-1], run.say
    if not origins:
        return []
    repeats = effort.repeats or PAPER_REPEATS
    results = {name: np.empty((repeats, len(GRADE_METRICS) + 1)) for name in GRADE_MODELS}
    for repeat in effort.track(range(repeats), say("forecast.compare.grades")):
        actual, calls = contest.grade_round(origins[repeat % len(origins)], repeat)
        for name, call in calls.items():
            began = time.perf_counter()
            predicted = call()
            seconds = time.perf_counter() - began
            results[name][repeat] = (*_grade_metrics(actual, predicted), seconds)
    means, medians = [], []
    for name, result in results.items():
        label, ours = say(f"forecast.model.{name}"), name == MODEL
        means.append(Row(label, [Cell.mean_of(values) for values in result.T[:-1]], ours))
        # Less time is better, so the last column's verdict changes sign.
        signs = [*[1] * len(GRADE_METRICS), -1]
        tested = zip(result.T, results[MODEL].T, signs, strict=True)
        cells = [
            Cell(float(np.median(theirs)), remark="" if ours else f"h={sign * _test(own, theirs)}")
            for theirs, own, sign in tested
        ]
        medians.append(Row(label, cells, ours))
    columns = [Column(say(f"forecast.metric.{key}"), "higher") for key in GRADE_METRICS]
    notes = [
        _split_note(run, contest, origins[:repeats]),
        say("forecast.compare.grades_note", repeats=repeats, rows=MOST_ROWS),
        say("forecast.compare.paper_note"),
    ]
    timed = [*columns, Column(say("forecast.metric.seconds"), "lower")]
    return [
        Table(say("forecast.compare.grades"), columns, means, notes),
        Table(say("forecast.compare.stability"), timed, medians, [say("forecast.compare.h_note")]),
    ]


def _grade_metrics(actual: Integers, predicted: Integers) -> tuple[float, ...]:
    averages = precision_recall_fscore_support(
        actual, predicted, labels=np.unique(actual), average="macro", zero_division=0
    )
    return (float((actual == predicted).mean()), *averages[:3])


def _test(own: Floats, theirs: Floats) -> int:
    """Mann-Whitney at 5%: 1 if our values are higher, -1 if lower, 0 if it cannot tell."""
    test = mannwhitneyu(own, theirs)
    return int(np.sign(test.statistic - len(own) * len(theirs) / 2)) if test.pvalue < 0.05 else 0


def _split_note(run: Run, contest: Contest, origins: list[int]) -> str:
    return run.say(
        "forecast.compare.split_note",
        origins=", ".join(map(str, sorted(origins))),
        used=contest.rows["household_id"].n_unique(),
        all=run.db.value("select count(distinct household_id) from pairs"),
    )
