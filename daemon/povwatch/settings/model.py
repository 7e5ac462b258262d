"""The settings as a whole."""

from collections.abc import Iterator
from typing import Any

from pydantic import Field, ValidationInfo, field_validator

from povwatch.messages import Language
from povwatch.settings.areas import AreaSettings
from povwatch.settings.base import Expression, Label, Name, Section
from povwatch.settings.checks import CheckSettings
from povwatch.settings.deprivations import DeprivationSettings
from povwatch.settings.features import FeatureSettings
from povwatch.settings.fields import FIXED_FIELDS, FieldSettings
from povwatch.settings.forecast import ForecastSettings
from povwatch.settings.identity import IdentitySettings
from povwatch.settings.intake import IntakeSettings
from povwatch.settings.leads import ContactSettings, LeadSettings, ListSettings
from povwatch.settings.lines import LineSettings
from povwatch.settings.mail import MailSettings
from povwatch.settings.measure import MeasureSettings
from povwatch.settings.mmts import MmtsSettings
from povwatch.settings.pathways import PathwaySettings
from povwatch.settings.reports import ReportSettings
from povwatch.settings.resources import ResourceSettings
from povwatch.settings.schedule import ScheduleSettings
from povwatch.settings.states import StateSettings


def _section(kind: type[Section]) -> Any:
    return Field(default_factory=lambda: kind.model_validate({}))


class Settings(Section):
    profile: str | None = Field(None, description="Shipped settings that these are merged over.")
    language: Language = Field("en", description="Of reports, mail and messages.")
    synthetic: bool = Field(False, description="Labels every page as made-up data.")
    fields: dict[Name, FieldSettings] = Field({}, validate_default=True)
    intake: IntakeSettings = _section(IntakeSettings)
    identity: IdentitySettings = _section(IdentitySettings)
    areas: AreaSettings = _section(AreaSettings)
    lines: LineSettings = _section(LineSettings)
    dimensions: dict[str, Label] = Field({}, description="Each dimension's name in reports.")
    features: dict[Name, FeatureSettings] = {}
    deprivations: dict[Name, DeprivationSettings] = {}
    measure: MeasureSettings = _section(MeasureSettings)
    checks: dict[Name, CheckSettings] = {}
    states: StateSettings = _section(StateSettings)
    pathways: PathwaySettings = _section(PathwaySettings)
    mmts: MmtsSettings = _section(MmtsSettings)
    forecast: ForecastSettings = _section(ForecastSettings)
    leads: LeadSettings = _section(LeadSettings)
    lists: dict[Name, ListSettings] = {}
    contacts: dict[Name, ContactSettings] = {}
    catalogue: dict[Name, list[Label]] = Field(
        {}, description="The measures to offer for a cause, in place of the shipped ones."
    )
    reports: ReportSettings = _section(ReportSettings)
    mail: MailSettings | None = None
    schedule: ScheduleSettings = _section(ScheduleSettings)
    resources: ResourceSettings = _section(ResourceSettings)

    @field_validator("fields")
    @classmethod
    def _apply_fixed_meanings(cls, fields: dict[str, FieldSettings]) -> dict[str, FieldSettings]:
        """Gives each field its default header, and the fixed ones their type."""
        completed = {}
        for name, field in {"household_id": FieldSettings.model_validate({}), **fields}.items():
            update: dict[str, object] = {"headers": field.headers or [name]}
            if name in FIXED_FIELDS:
                update["type"] = FIXED_FIELDS[name]
            if name == "person_id":
                update |= {"level": "person", "private": True}
            completed[name] = field.model_copy(update=update)
        return completed

    @field_validator("identity")
    @classmethod
    def _check_identity(cls, identity: IdentitySettings, info: ValidationInfo) -> IdentitySettings:
        for name in identity.numbered_within:
            field = info.data.get("fields", {}).get(name)
            if not field or field.type != "text" or field.private or name == "household_id":
                raise ValueError(f"numbered_within: {name} must be another text field, not private")
        if identity.head and identity.head not in info.data.get("fields", {}):
            raise ValueError(f"head: {identity.head} must be a declared field")
        return identity

    def label(self, name: str) -> str:
        """What reports call a feature, deprivation, field or dimension."""
        entries = (self.features.get(name), self.deprivations.get(name), self.fields.get(name))
        labels = [entry.label for entry in entries if entry] + [self.dimensions.get(name)]
        label = next(filter(None, labels), None)
        return label.text(self.language) if label else name.replace("_", " ")

    def all_expressions(self) -> Iterator[Expression]:
        for key, value in self:
            entries = value.items() if isinstance(value, dict) else [(None, value)]
            for name, entry in entries:
                if isinstance(entry, Section):
                    yield from entry.expressions(f"{key}.{name}" if name else key)
