"""The forecaster and its rivals on the same rows, by rolling origin."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import partial

import numpy as np
import polars as pl

from povwatch.editions import make_all_due
from povwatch.forecast import inputs
from povwatch.forecast.inputs import column
from povwatch.forecast.training import PastForecast
from povwatch.methods import rivals
from povwatch.methods.arrays import Floats, Integers
from povwatch.methods.backtest import MODEL, Trial
from povwatch.methods.forecaster import Parts
from povwatch.methods.grade_network import fit_grade_network
from povwatch.methods.histories import COLUMN, CORE, Histories
from povwatch.methods.trust import can_learn
from povwatch.run import Run

NETWORKS = {"bilstm": False, "aoa_vmd_bilstm": True}
GRADE_MODELS = (*rivals.GRADE_RIVALS, *NETWORKS, "present_grade", MODEL)
FEWEST_ROWS, MOST_ROWS = 50, 1_500


@dataclass(frozen=True)
class Contest:
    rows: pl.DataFrame  # pairs, in the order of the arrays
    histories: Histories
    sequences: Floats
    directions: Integers
    origins: list[int]

    @classmethod
    def read(cls, run: Run, households: int) -> "Contest":
        make_all_due(run.db)
        inputs.open_observations(run)
        inputs.open_pairs(run)
        run.db.set(households=households)
        run.db.temp("forecast/compared_rows")
        rows = inputs.request(run, "compared_rows")
        years = rows["year"].unique().sort().to_list()
        return cls(
            rows,
            inputs.read_histories(run),
            inputs.read_sequences(run, min(len(years), inputs.NETWORK_WAVES)),
            inputs.directions(run.settings),
            years[-run.settings.forecast.backtest_waves :],
        )

    def known_at(self, origin: int) -> pl.DataFrame:
        return self.rows.filter(pl.col("next_year") <= origin)

    def case_trials(self) -> Iterator[Trial]:
        """Each origin's rankings of who becomes a case."""
        features = (len(self.directions) - len(CORE)) // 2
        present = [COLUMN["log_income"], COLUMN["score"], *range(len(CORE), len(CORE) + features)]
        for origin in self.origins:
            training = inputs.examples(self.known_at(origin), self.histories)
            tested = self.rows.filter(year=origin, is_case=False).with_columns(origin=origin)
            if len(tested) and can_learn(training):
                parts = Parts.fit(training, self.directions)
                seen = self.histories[column(tested, "slot")]
                trial = PastForecast.make(parts, training, tested, seen).trial()
                known = training.histories.values[training.eligible][:, present]
                cases = training.next_case[training.eligible]
                others = {
                    name: rivals.predict_cases(name, known, cases, seen.values[:, present])
                    for name in rivals.CASE_RIVALS
                }
                yield replace(trial, rankings=others | trial.rankings)

    def grade_origins(self) -> list[int]:
        return [
            origin
            for origin in self.origins
            if len(_graded(self.known_at(origin))) >= FEWEST_ROWS
            and len(_graded(self.rows.filter(year=origin)))
        ]

    def grade_round(
        self, origin: int, seed: int
    ) -> tuple[Integers, dict[str, Callable[[], Integers]]]:
        """The true next grades, and for each model a call that trains it and predicts them."""
        pool, tested = _graded(self.known_at(origin)), _graded(self.rows.filter(year=origin))
        size = min(MOST_ROWS, int(0.8 * len(pool)))
        taught = pool[np.sort(np.random.default_rng(seed).permutation(len(pool))[:size])]
        known, asked = column(taught, "slot"), column(tested, "slot")
        grades = column(taught, "next_grade")
        waves = min(
            self.rows.filter(pl.col("year") < origin)["year"].n_unique(), inputs.NETWORK_WAVES
        )

        def network(decompose: bool) -> Integers:
            return fit_grade_network(
                self.sequences[known, -waves:],
                grades,
                decompose=decompose,
                households=column(taught, "lot"),
                seed=seed,
            ).predict(self.sequences[asked])

        def ours() -> Integers:
            parts = Parts.fit(inputs.examples(taught, self.histories), self.directions)
            return parts.predict(self.histories[asked])[1]

        this_wave = (self.sequences[known, -1], grades, self.sequences[asked, -1], seed)
        calls: dict[str, Callable[[], Integers]] = {
            name: partial(rivals.predict_grades, name, *this_wave) for name in rivals.GRADE_RIVALS
        }
        calls |= {name: partial(network, decompose) for name, decompose in NETWORKS.items()}
        calls |= {"present_grade": lambda: self.histories.grade[asked], MODEL: ours}
        return column(tested, "next_grade"), calls


def _graded(rows: pl.DataFrame) -> pl.DataFrame:
    return rows.filter(pl.col("next_grade") >= 0, pl.col("grade") >= 0)
