"""`[resources]`: what a run may use."""

from pydantic import Field

from povwatch.settings.base import Section


class ResourceSettings(Section):
    memory_limit: str | None = Field(
        None,
        pattern=r"(?i)^\d+(\.\d+)? ?[MG]i?B$",
        description="Memory for DuckDB, such as `2GB`; past it, work spills to `state/`. "
        "The models need more besides. Default: 900 MB, growing with the data.",
    )
