"""`[reports]`: what the pages show."""

from pydantic import Field

from povwatch.settings.base import Section


class ReportSettings(Section):
    map: str | None = Field(
        None, description="A GeoJSON file in the workspace, with a `township` on each feature."
    )
    smallest_group: int = Field(
        30, ge=1, description="A rate over fewer households is marked as too small to judge."
    )
