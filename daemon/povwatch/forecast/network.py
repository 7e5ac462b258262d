"""AOA-VMD-BiLSTM as the source of `next_grade`. Imported only when the settings ask for it."""

from typing import Any

from povwatch.forecast import inputs
from povwatch.forecast.inputs import column
from povwatch.methods.arrays import Integers
from povwatch.methods.grade_network import GradeNetwork, fit_grade_network
from povwatch.run import Run

FEWEST_ROWS, MOST_ROWS = 50, 6_000


def fit_network(run: Run, waves: int) -> dict[str, Any] | None:
    run.db.set(network_rows=MOST_ROWS)
    run.db.temp("forecast/network_rows")
    rows = inputs.request(run, "network_rows")
    if len(rows) < FEWEST_ROWS:
        return None
    sequences = inputs.read_sequences(run, min(waves - 1, inputs.NETWORK_WAVES))
    grades, owners = column(rows, "next_grade"), column(rows, "owner")
    return fit_grade_network(sequences, grades, households=owners).to_arrays()


def next_grades(run: Run, stored: dict[str, Any]) -> Integers:
    """For the rows last requested."""
    network = GradeNetwork.from_arrays(stored)
    return network.predict(inputs.read_sequences(run, int(network.encoder.waves[0])))
