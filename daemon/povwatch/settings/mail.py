"""`[mail]`: where reports are sent."""

from pydantic import Field

from povwatch.settings.base import Section


class MailSettings(Section):
    host: str = Field(description="The SMTP server.")
