"""`[forecast]`: what is forecast for the next wave."""

from collections.abc import Iterator

from pydantic import Field

from povwatch.settings.base import Expression, Section


class ForecastSettings(Section):
    outcome: str = Field("state = 'poor'", description="The SQL condition that makes a case.")

    def expressions(self, key: str) -> Iterator[Expression]:
        yield Expression(f"{key}.outcome", self.outcome, "flag", "results")
