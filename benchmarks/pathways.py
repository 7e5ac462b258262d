"""The classifier, states and pathways stages against `benchmarks.peer`, on the synthetic panel."""

import json
import tempfile
from pathlib import Path

import numpy as np
from sklearn.metrics import roc_auc_score

from benchmarks import harness, panel
from benchmarks.peer import HELD_OUT
from tests.county import County

STAGES = ("classifier", "states", "pathways")
PEERS_TEST_ROWS = f"""
    select state, p_poor, p_stable, p_unstable
    from states
    qualify (dense_rank() over (order by household_id) - 1) % {HELD_OUT} = 0
"""


def main():
    households = harness.households_argument(__doc__)
    with tempfile.TemporaryDirectory() as folder:
        extract = panel.write_panel(Path(folder) / "panel.csv", households)
        county = County(Path(folder) / "county")
        county.configure(panel.settings())
        county.drop("panel.csv", extract)
        harness.povwatch(county.root, "run")
        ours = harness.stage_seconds(county.root)
        states, *columns = zip(*county.rows(PEERS_TEST_ROWS), strict=True)
        processes = county.value("select count(*) from influences")
        peer = json.loads(harness.process("-m", "benchmarks.peer", extract).output)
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


if __name__ == "__main__":
    main()
