"""How far the ranking leans on a simple rule, given what the backtest showed."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from povwatch.methods.backtest import MODEL, Score
from povwatch.methods.blend import BASELINES, baselines, typical_values
from povwatch.methods.histories import Examples
from povwatch.methods.metrics import auc

FEWEST_TO_LEARN = 10  # new cases, and as many households that stayed clear
FEWEST_TO_JUDGE = 30
LEANS = {"model": 0.0, "short_history": 0.25, "not_ahead": 0.5, "behind": 1.0}


class Verdict(NamedTuple):
    basis: str  # a key of LEANS, or why there is no model
    baseline: str

    @property
    def lean(self) -> float:
        return LEANS.get(self.basis, 1.0)


def can_learn(examples: Examples) -> bool:
    labels = examples.next_case[examples.eligible]
    return bool(min(labels.sum(), (~labels).sum()) >= FEWEST_TO_LEARN)


def judge(scores: Sequence[Score], examples: Examples) -> Verdict:
    pooled = {(score.model, score.metric): score for score in scores if score.year is None}
    caught = {name: pooled[name, "caught_10"].value for name, key in pooled if key == "caught_10"}
    rivals = [name for name in BASELINES if name in caught]
    if not rivals or pooled[MODEL, "cases"].value < FEWEST_TO_JUDGE:
        return Verdict("short_history", _better_baseline(examples))
    rival = max(rivals, key=caught.__getitem__)
    if caught[MODEL] > caught[rival]:
        return Verdict("model", rival)
    gain = pooled.get((MODEL, f"gain_over_{rival}"))
    clearly_behind = gain is not None and gain.high is not None and gain.high < 1
    return Verdict("behind" if clearly_behind else "not_ahead", rival)


def _better_baseline(examples: Examples) -> str:
    histories = examples.histories[examples.eligible]
    labels = examples.next_case[examples.eligible]
    columns = baselines(histories, typical_values(histories)).T
    merits = [auc(labels, column) if np.ptp(column) else -1 for column in columns]
    return BASELINES[int(np.argmax(merits))]
