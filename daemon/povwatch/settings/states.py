"""`[states]`: poor, unstable or stable, and the classifier that learns them."""

from collections.abc import Iterator
from typing import Literal

from pydantic import Field

from povwatch.settings.base import Expression, Name, Section


class BoostingSettings(Section):
    """Overrides of the preset's values."""

    max_depth: int | None = Field(None, ge=1, le=8, description="Tree depth, at most 8.")
    learning_rate: float | None = Field(None, gt=0, le=1, description="Step size.")
    rounds: int | None = Field(None, ge=1, le=2000, description="The most boosting rounds.")
    early_stopping_rounds: int | None = Field(
        None, ge=1, description="Rounds without progress before training stops."
    )
    training_rows: int | None = Field(
        None, ge=1000, description="About how many rows each model learns from, at most."
    )


class StateSettings(Section):
    recorded: str | None = Field(
        None, description="SQL for the official state: poor, unstable, stable or NULL."
    )
    not_poor: str | None = Field(
        None,
        description="SQL that is true where a household with no recorded state is known not to be "
        "poor. Its state is then unstable or stable.",
    )
    preset: Literal["default", "paper"] = Field(
        "default", description="The classifier's settings: ours, or the pathways paper's."
    )
    boosting: BoostingSettings = Field(default_factory=lambda: BoostingSettings.model_validate({}))
    device: str = Field(
        "cpu",
        pattern=r"^(cpu|cuda(:\d+)?)$",
        description="Where to train: `cpu`, or `cuda` with xgboost in place of xgboost-cpu.",
    )
    folds: int = Field(
        2,
        ge=2,
        le=10,
        description="Groups of households; each is scored by the others' model. "
        "More suits small data, and costs a model each.",
    )
    without: list[Name] = Field([], description="Features that the classifier must not see.")
    looks_unstable_below: float = Field(
        0.5,
        gt=0,
        lt=1,
        description="A household recorded stable looks unstable when `p_stable` is below this, "
        "or would be without its wave's adjustment.",
    )

    def expressions(self, key: str) -> Iterator[Expression]:
        if self.recorded:
            yield Expression(f"{key}.recorded", self.recorded, "text", "household")
        if self.not_poor:
            yield Expression(f"{key}.not_poor", self.not_poor, "flag", "household")
        for name in self.without:
            yield Expression(f"{key}.without", f'"{name}"', "anything", "household")
