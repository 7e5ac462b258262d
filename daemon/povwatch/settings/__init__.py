"""The settings in `povwatch.toml`: a module per section."""

from povwatch.settings.loading import load_settings, parse_settings
from povwatch.settings.model import Settings

__all__ = ["Settings", "load_settings", "parse_settings"]
