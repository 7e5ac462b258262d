"""`[mmts]`: the multiway Mahalanobis-Taguchi system."""

from collections.abc import Iterator

from pydantic import Field

from povwatch.settings.base import Expression, Name, Section


class MmtsSettings(Section):
    waves: int = Field(
        3, ge=1, le=12, description="How many of the latest waves are unfolded, 1 to 12."
    )
    reference: str = Field(
        "state = 'stable'",
        description="SQL that is true for the reference group and false for the abnormal group; "
        "NULL is neither.",
    )
    variables: list[Name] | None = Field(
        None,
        min_length=1,
        max_length=100,
        description="The features to use, at most 100. Default: all.",
    )
    screen: bool = Field(True, description="Drops variables whose gain in the array is negative.")
    by_county: bool = Field(
        True, description="Gives each county with enough households its own reference space."
    )

    def expressions(self, key: str) -> Iterator[Expression]:
        yield Expression(f"{key}.reference", self.reference, "flag", "results")
        for name in self.variables or ():
            yield Expression(f"{key}.variables", f'"{name}"', "number", "household")
