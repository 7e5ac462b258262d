"""Fits a reference space for each county that can bear one, and a pooled one for the rest."""

from concurrent.futures import ThreadPoolExecutor
from dataclasses import asdict, dataclass
from typing import Self

import numpy as np
import polars as pl

from povwatch.methods.arrays import Integers
from povwatch.methods.mahalanobis import Space
from povwatch.methods.mmts import Detector, Shortfalls, candidates
from povwatch.methods.mmts_validation import Validation, validate
from povwatch.methods.orthogonal import Screening
from povwatch.methods.rank_normal import RankScale
from povwatch.mmts.cohort import Cohort
from povwatch.models import Model, ModelShelf
from povwatch.run import Run

LEAST_REFERENCE, LEAST_ABNORMAL = 10, 5
COUNTY_REFERENCE, COUNTY_ABNORMAL = 100, 30


@dataclass(frozen=True)
class FittedSpace:
    county: str | None  # None for the pooled space
    reference_households: int
    abnormal_households: int
    detector: Detector
    validation: Validation

    @property
    def threshold(self) -> float:
        """NaN, which nothing exceeds, for a space that failed its validation."""
        return self.detector.threshold if self.validation.valid else np.nan

    @classmethod
    def restore(cls, stored: Model) -> Self:
        detector = stored["detector"]
        short = detector["shortfalls"]
        short = short | {"ranks": RankScale(**short["ranks"]), "space": Space(**short["space"])}
        detector = detector | {
            "shortfalls": Shortfalls(**short),
            "space": Space(**detector["space"]),
            "screening": Screening(**detector["screening"]),
        }
        sizes = stored["reference_households"], stored["abnormal_households"]
        validation = Validation(**stored["validation"])
        return cls(stored["county"], *sizes, Detector(**detector), validation)


def shelf_of_spaces(run: Run, waves: int) -> ModelShelf:
    settings = run.settings
    recipe = (settings.mmts, settings.states, settings.measure, settings.deprivations, waves)
    return ModelShelf(run, "mmts", recipe)


def stored_spaces(run: Run, shelf: ModelShelf) -> list[FittedSpace]:
    """Empty unless they are current and serve every county."""
    stored = shelf.current()
    spaces = [FittedSpace.restore(space) for space in stored["spaces"]] if stored else []
    counties = {row["county"] for row in run.db.query("select distinct county from waves")}
    served = {space.county for space in spaces}
    return spaces if None in served or served >= counties else []


def refit_spaces(run: Run, shelf: ModelShelf, cohort: Cohort) -> list[FittedSpace]:
    settings = run.settings.mmts
    spaces = fit_spaces(cohort, by_county=settings.by_county, screened=settings.screen)
    shelf.save({"spaces": [asdict(space) for space in spaces]})
    return spaces


def fit_spaces(cohort: Cohort, *, by_county: bool, screened: bool) -> list[FittedSpace]:
    def fit(county: str | None, rows: Integers) -> FittedSpace:
        panel, abnormal = cohort.panel[rows], cohort.abnormal[rows]
        return FittedSpace(
            county,
            *cohort.group_sizes(rows),
            Detector.fit(panel, abnormal, screened=screened),
            validate(panel, abnormal, screened=screened),
        )

    cohort.require(LEAST_REFERENCE, LEAST_ABNORMAL)
    counties, labelled = cohort.households["county"], cohort.labelled
    learning: dict[str | None, Integers] = {}
    for county in counties.drop_nulls().unique().sort() if by_county else ():
        rows = labelled[(counties.gather(labelled) == county).fill_null(False).to_numpy()]
        reference, abnormal = cohort.group_sizes(rows)
        large = reference >= COUNTY_REFERENCE and abnormal >= COUNTY_ABNORMAL
        if large and candidates(cohort.panel[rows]).any():
            learning[county] = rows
    if len(learning) < counties.n_unique():
        learning[None] = labelled
    with ThreadPoolExecutor(pl.thread_pool_size()) as pool:
        return list(pool.map(fit, learning, learning.values()))


def members(space: FittedSpace, spaces: list[FittedSpace], counties: pl.Series) -> Integers:
    """The rows that a space scores."""
    if space.county is not None:
        return np.flatnonzero((counties == space.county).fill_null(False).to_numpy())
    own = [other.county for other in spaces if other.county is not None]
    return np.flatnonzero(~counties.is_in(own).fill_null(False).to_numpy())
