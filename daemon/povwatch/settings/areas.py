"""`[areas]`: townships that merged or were renamed."""

from povwatch.settings.base import Section


class AreaSettings(Section):
    pass
