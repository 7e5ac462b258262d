"""What the sections are made of."""

from collections.abc import Iterator
from fractions import Fraction
from typing import Annotated, Any, Literal, NamedTuple

from pydantic import (
    BaseModel,
    ConfigDict,
    PlainSerializer,
    PlainValidator,
    StringConstraints,
    model_validator,
)

from povwatch.messages import Language


class Expression(NamedTuple):
    """A piece of the user's SQL, to be tried on empty tables before any work."""

    key: str
    sql: str
    gives: Literal["flag", "number", "text", "anything"]
    sees: Literal["members", "household", "results", "private", "person", "list"]
    """members: public fields, aggregating the members' ones, and the lines.
    household: those, and the features. results: `households`, `scores` and `state`.
    private: as household, with private fields. person: one row of `person_rows`.
    list: one row of that department list, with its household's `households` row.
    """


class Section(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, allow_inf_nan=False, defer_build=True)

    def expressions(self, key: str) -> Iterator[Expression]:
        """The SQL that this section holds; `key` is where it stands in the settings."""
        return iter(())


class Label(Section):
    """Text in either language or both. Plain text serves for both."""

    en: str | None = None
    zh: str | None = None

    @model_validator(mode="before")
    @classmethod
    def _from_plain_text(cls, value: Any) -> Any:
        return {"en": value, "zh": value} if isinstance(value, str) else value

    def text(self, language: Language) -> str:
        return getattr(self, language) or self.en or self.zh or ""


def _fraction(value: object) -> Fraction:
    try:
        fraction = Fraction(str(value).replace(" ", ""))
    except (ValueError, ZeroDivisionError):
        raise ValueError('write a number or a fraction, such as 0.4 or "1/3"') from None
    if fraction <= 0:
        raise ValueError("it must be above zero")
    # A float means the fraction that it stands for: 0.3333333333333333 is a third.
    return fraction.limit_denominator(1_000_000) if isinstance(value, float) else fraction


Share = Annotated[Fraction, PlainValidator(_fraction), PlainSerializer(str)]
Name = Annotated[str, StringConstraints(pattern=r"^[^\W\d]\w*$")]
