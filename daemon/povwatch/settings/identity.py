"""`[identity]`: how a household and a person are recognised in another file."""

from collections.abc import Iterator

from pydantic import Field

from povwatch.settings.base import Expression, Name, Section


class IdentitySettings(Section):
    numbered_within: list[Name] = Field(
        [],
        description="The text fields within which households are numbered, where numbers start "
        "again in each. `household_id` is then their values in lower case and the number: "
        "`north/hill/12`.",
    )
    person: str | None = Field(
        None,
        description="SQL for the key that links a person across years and lists; NULL for an "
        "unusable number. Across years, `person_id` serves where there is no key.",
    )
    stated: str | None = Field(
        None,
        description="SQL that is true where a person has a number. If `person` is then NULL, "
        "the number is reported as damaged.",
    )

    head: Name | None = Field(
        None,
        description="A household's field that holds its head's number. It stands in for the one "
        "field that `person` reads, so that departments' lists match a household without members.",
    )

    def expressions(self, key: str) -> Iterator[Expression]:
        if self.person:
            yield Expression(f"{key}.person", self.person, "text", "person")
        if self.stated:
            yield Expression(f"{key}.stated", self.stated, "flag", "person")
