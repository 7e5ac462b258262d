"""`[intake]`: how files are taken in."""

from typing import Literal

from pydantic import Field

from povwatch.settings.base import Section


class IntakeSettings(Section):
    settle_seconds: float = Field(
        2, ge=0, description="How long a file must be unchanged. Raise it for a slow share."
    )
    wait_seconds: float = Field(
        60, ge=0, description="How long a run waits for a growing file before leaving it."
    )
    decimal: Literal[".", ","] | None = Field(
        None, description="The decimal mark. Default: what each sheet's own numbers show."
    )
    date_order: Literal["day_first", "month_first"] | None = Field(
        None, description="How to read 01/02/2024. Default: what the column's other dates show."
    )
    max_file_mb: int = Field(2048, ge=1, description="A larger file is refused.")
    max_unpacked_mb: int = Field(
        4096,
        ge=1,
        description="A zip or workbook that unpacks to more, or to over 10,000 files, is refused.",
    )
    max_columns: int = Field(4096, ge=1, description="A sheet with more columns is refused.")
