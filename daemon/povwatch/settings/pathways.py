"""`[pathways]`: the types of initial state and of process."""

from typing import Annotated, Literal

from pydantic import Field

from povwatch.settings.base import Section

Kind = Literal["initial", "unstable", "stable", "return"]


class PathwaySettings(Section):
    types: dict[Kind, Annotated[int, Field(ge=1, le=12)]] = Field(
        {},
        description="How many types of a kind (initial, unstable, stable, return). "
        "Default: the number with the best silhouette.",
    )
    most_types: int = Field(8, ge=2, le=12, description="The largest number of types to try.")
    background_rows: int = Field(
        200, ge=10, le=5000, description="The rows that SHAP values are measured against."
    )
    sample_size: int = Field(
        1000, ge=100, le=5000, description="The cases in each sample that medoids are found on."
    )
    bootstraps: int = Field(
        10, ge=0, le=200, description="Refits that measure the types' stability."
    )
