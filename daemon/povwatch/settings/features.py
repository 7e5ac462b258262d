"""`[features]`: what the models see."""

from collections.abc import Iterator
from typing import Literal

from pydantic import Field

from povwatch.settings.base import Expression, Label, Name, Section


class FeatureSettings(Section):
    sql: str | None = Field(None, description="How it is computed. Default: the field of its name.")
    dimension: str = Field("other", description="The group that it belongs to.")
    better: Literal["higher", "lower"] | None = Field(None, description="Which way is good.")
    money: bool = Field(
        False, description="Models compare it against the poverty line. True for `income`."
    )
    cause: Name | None = Field(None, description="The cause that picks measures for a lead.")
    label: Label | None = Field(None, description="Its name in reports.")

    def expressions(self, key: str) -> Iterator[Expression]:
        yield Expression(key, self.formula(key.removeprefix("features.")), "number", "members")

    def formula(self, name: str) -> str:
        return self.sql or f'"{name}"'

    def is_money(self, name: str) -> bool:
        return self.money if "money" in self.model_fields_set else name == "income"
