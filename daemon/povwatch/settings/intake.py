"""`[intake]`: how files are taken in."""

from pydantic import Field

from povwatch.settings.base import Section


class IntakeSettings(Section):
    settle_seconds: float = Field(
        2, ge=0, description="A file changed more recently than this is waited for."
    )
