"""Reads each household's last waves into a panel."""

import re
from dataclasses import dataclass

import numpy as np
import polars as pl

from povwatch.editions import make_all_due
from povwatch.errors import PovwatchError, Skipped
from povwatch.methods.arrays import Flags, Floats, Integers
from povwatch.methods.mmts import Panel, candidates
from povwatch.methods.orthogonal import MOST_VARIABLES
from povwatch.run import Run
from povwatch.staging.evaluation import division_by_zero_unknown
from povwatch.staging.parsing import bracketed

_DIRECTIONS = {"higher": 1, "lower": -1, None: 0}


@dataclass(frozen=True)
class Cohort:
    """The households of the temporary table `mmd_households`, by their `place`."""

    panel: Panel
    features: list[str]
    outcomes: Floats  # (households, waves): 1 abnormal, 0 reference, NaN unknown
    households: pl.DataFrame
    circular: bool  # The groups are defined by what the distance also sees.

    @property
    def abnormal(self) -> Flags:
        return np.asarray(self.outcomes[:, -1] == 1)

    @property
    def labelled(self) -> Integers:
        """The rows to learn from: still on file, and in one of the groups."""
        present = ~self.households["has_left"].to_numpy()
        return np.flatnonzero(present & ~np.isnan(self.outcomes[:, -1]))

    def group_sizes(self, rows: Integers) -> tuple[int, int]:
        abnormal = int(self.abnormal[rows].sum())
        return len(rows) - abnormal, abnormal

    def require(self, reference: int, abnormal: int) -> None:
        """Raises `Skipped` unless the groups are this large and some variable can be used."""
        found = self.group_sizes(self.labelled)
        if found[0] < reference or found[1] < abnormal:
            raise Skipped("mmts.small_groups", found=found, needed=(reference, abnormal))
        if not candidates(self.panel[self.labelled]).any():
            raise Skipped("mmts.no_direction")


def read_cohort(run: Run) -> Cohort:
    make_all_due(run.db)
    return cohort_of_groups(run, open_groups(run))


def open_groups(run: Run) -> int:
    """Makes `mmd_groups` and `mmd_households` of those due, and gives the waves to unfold."""
    db, settings = run.db, run.settings.mmts
    if not db.value("select count(*) from latest_households"):
        raise Skipped("mmts.no_households")
    db.set(mmd_waves=settings.waves)
    db.temp("mmts/mmd_window")
    db.view("mmts/group_inputs")
    with division_by_zero_unknown(db):
        db.execute(
            "create or replace temp table mmd_groups as"
            " select columns('^#'), household_id, year, income, poverty_line,"
            f" {bracketed(settings.reference)} as is_reference from group_inputs"
        )
    db.temp("mmts/lined")
    db.temp("mmts/mmd_households")
    return int(db.value('select coalesce(max("#lag") + 1, 0) from mmd_groups'))


def cohort_of_groups(run: Run, waves: int) -> Cohort:
    features = _variables(run)
    households = run.db.query_frame("from mmd_households order by place")
    cells = run.db.frame("mmts/cells")
    place = households["place"].search_sorted(cells["#place"]).to_numpy()
    lag = cells["#lag"].to_numpy()
    values = np.full((len(households), waves, len(features)), np.nan, np.float32)
    values[place, -1 - lag] = cells.select(features).to_numpy(order="c")
    values[np.isinf(values)] = np.nan
    outcomes = np.full(values.shape[:2], np.nan)
    outcomes[place, -1 - lag] = cells["#abnormal"].to_numpy()

    better = np.array([_direction(run, name) for name in features])
    panel = Panel(values, households["income"].to_numpy(), better)
    return Cohort(panel, features, outcomes, households, _is_circular(run, features, households))


def _variables(run: Run) -> list[str]:
    chosen = run.settings.mmts.variables or list(run.settings.features)
    if unknown := [name for name in chosen if name not in run.settings.features]:
        raise PovwatchError("mmts.not_a_feature", name=unknown[0])
    if not chosen:
        raise Skipped("mmts.no_direction")
    if len(chosen) > MOST_VARIABLES:
        raise Skipped("mmts.too_many_variables", found=len(chosen), most=MOST_VARIABLES)
    return [name for name in run.settings.features if name in chosen]


def _direction(run: Run, name: str) -> int:
    implied = "higher" if name == "income" else None
    return _DIRECTIONS[run.settings.features[name].better or implied]


def _is_circular(run: Run, features: list[str], households: pl.DataFrame) -> bool:
    words = set(re.findall(r"\w+", run.settings.mmts.reference))
    if "state" in words:
        if households["derived_state"].sum() > len(households) / 2:
            return True
        words |= set(re.findall(r"\w+", run.settings.states.recorded or ""))
    return bool(words & {"income", "score", "deprived_count", *features})
