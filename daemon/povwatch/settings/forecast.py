"""`[forecast]`: what is forecast for the next wave."""

from collections.abc import Iterator
from typing import Literal, Self

from pydantic import Field, model_validator

from povwatch.settings.base import Expression, Name, Section


class ForecastSettings(Section):
    outcome: str = Field(
        "state = 'poor'",
        description="The SQL condition that makes a case. It sees fields, features, lines, "
        "`state` and the columns of `scores`; `poor` is Alkire-Foster poverty.",
    )
    high_share: float = Field(
        0.1, gt=0, lt=1, description="The share of eligible households in the high band."
    )
    medium_share: float = Field(0.2, ge=0, lt=1, description="The share in the medium band.")
    backtest_waves: int = Field(
        4, ge=1, le=20, description="How many past waves the backtest forecasts from, 1 to 20."
    )
    training_rows: int = Field(
        30_000, ge=1_000, le=1_000_000, description="A model learns from a sample of this size."
    )
    grade_model: Literal["default", "aoa-vmd-bilstm"] = Field(
        "default", description="The source of `next_grade`."
    )
    groups: dict[Name, str] = Field(
        {},
        description="SQL for each way of grouping households to compare miss rates by, "
        "with at most 30 values.",
    )

    @model_validator(mode="after")
    def _check(self) -> Self:
        if self.high_share + self.medium_share > 1:
            raise ValueError("high_share and medium_share must add up to 1 or less")
        if taken := sorted({"household_id", "year", "township"} & set(self.groups)):
            raise ValueError(f"give groups.{taken[0]} another name")
        return self

    def expressions(self, key: str) -> Iterator[Expression]:
        yield Expression(f"{key}.outcome", self.outcome, "flag", "results")
        for name, sql in self.groups.items():
            yield Expression(f"{key}.groups.{name}", sql, "anything", "household")
