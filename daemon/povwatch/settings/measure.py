"""`[measure]`: the Alkire-Foster measures."""

from collections.abc import Iterator
from fractions import Fraction
from typing import Any, Literal, Self

from pydantic import Field, PositiveInt, field_validator, model_validator

from povwatch.settings.base import Expression, Name, Section, Share


class Grades(Section):
    high: PositiveInt = Field(description="The least count of deprivations that is graded high.")
    medium: PositiveInt = Field(description="The least count that is graded medium.")

    @model_validator(mode="after")
    def _in_order(self) -> Self:
        if self.medium > self.high:
            raise ValueError("medium must not be above high")
        return self


class MeasureSettings(Section):
    k: Share = Field(Fraction(1, 3), description="A household is poor at this score or above.")
    unit: Literal["households", "people"] = Field(
        "households", description="What rates are shares of. People weights a household by `size`."
    )
    strata: str | None = Field(None, description="SQL for a sample's stratum, such as a field.")
    clusters: str | None = Field(None, description="SQL for a sample's cluster within its stratum.")
    groups: dict[Name, str] = Field(
        {}, description="Breakdowns: a list of fields or features, or a table of names and SQL."
    )
    grades: Grades | None = Field(
        None, description="Bounds of the risk grades. Default: half and a third of the indicators."
    )
    chronic: Share = Field(
        Fraction(2, 3), description="Poverty is chronic in this share of a household's waves."
    )

    @field_validator("k", "chronic")
    @classmethod
    def _at_most_one(cls, share: Fraction) -> Fraction:
        if share > 1:
            raise ValueError('it is a share, so at most 1: write "4/12" for four in twelve')
        return share

    @field_validator("groups", mode="before")
    @classmethod
    def _from_names(cls, groups: Any) -> Any:
        return {str(name): f'"{name}"' for name in groups} if isinstance(groups, list) else groups

    def expressions(self, key: str) -> Iterator[Expression]:
        named = {"strata": self.strata, "clusters": self.clusters}
        named |= {f"groups.{name}": sql for name, sql in self.groups.items()}
        for name, sql in named.items():
            if sql:
                yield Expression(f"{key}.{name}", sql, "anything", "household")
