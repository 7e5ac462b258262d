"""`[pathways]`: the types of initial state and of process."""

from povwatch.settings.base import Section


class PathwaySettings(Section):
    pass
