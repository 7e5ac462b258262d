"""`[checks]`: conditions that a record should not meet."""

from pydantic import Field

from povwatch.settings.base import Section


class CheckSettings(Section):
    when: str = Field(description="The SQL condition under which a household is reported.")
