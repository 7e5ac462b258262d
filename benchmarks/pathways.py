"""The classifier, states and pathways stages against `benchmarks.peer`, on the synthetic panel."""

from pathlib import Path

import numpy as np
from sklearn.metrics import roc_auc_score

from benchmarks import harness
from benchmarks.peer import HELD_OUT
from tests.county import County

STAGES = ("known_states", "classifier", "states", "pathways")
PEERS_TEST_ROWS = f"""
    select state, p_poor, p_stable, p_unstable
    from states
    qualify (dense_rank() over (order by household_id) - 1) % {HELD_OUT} = 0
"""


def compare(workspace: Path, peer: dict) -> None:
    """After a first run on the panel that the peer analysed."""
    county, ours = County(workspace), harness.stage_seconds(workspace)
    states, *columns = zip(*county.rows(PEERS_TEST_ROWS), strict=True)
    processes = county.value("select count(*) from influences")
    assert processes == sum(peer["cases"].values()), "the two explained different cases"
    predicted = np.column_stack(columns)
    auc = roc_auc_score(states, predicted / predicted.sum(axis=1)[:, None], multi_class="ovr")
    del peer["seconds"]["read"]
    for stage in STAGES:
        harness.report(f"povwatch: {stage}", ours[stage], "s")
    for step, seconds in peer["seconds"].items():
        harness.report(f"peer: {step}", seconds, "s")
    speed = sum(peer["seconds"].values()) / sum(ours[stage] for stage in STAGES)
    harness.report("times as fast", speed, "x", at_least=5)
    harness.report("peer: macro AUC on unseen households", 100 * peer["macro_auc"], "%")
    harness.report("povwatch: on the same", 100 * auc, "%", at_least=100 * peer["macro_auc"] - 0.3)
