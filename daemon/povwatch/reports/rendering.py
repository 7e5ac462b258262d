"""Renders templates, with the workspace's language and labels at hand."""

from typing import Any

from jinja2 import Environment, FileSystemBytecodeCache, FileSystemLoader, StrictUndefined

from povwatch.messages import Translator
from povwatch.reports import charts
from povwatch.resources import TEMPLATES
from povwatch.settings import Settings

UNKNOWN = "–"
_DICT_METHODS = frozenset(dir(dict))


def percent(value: float | None, digits: int = 1) -> str:
    return UNKNOWN if value is None or value != value else f"{value:.{digits}%}"


def number(value: float | None, digits: int = 0) -> str:
    return UNKNOWN if value is None or value != value else f"{value:,.{digits}f}"


class _RowEnvironment(Environment):
    def getattr(self, obj: Any, attribute: str) -> Any:
        """Jinja reads a row's column only after failing to find an attribute, which is slow."""
        if type(obj) is dict and attribute in obj and attribute not in _DICT_METHODS:
            return obj[attribute]
        return super().getattr(obj, attribute)


class _Words(dict[str, str]):
    """Messages without placeholders. A lookup costs a template far less than a call."""

    def __init__(self, say: Translator) -> None:
        self._say = say

    def __missing__(self, key: str) -> str:
        return self.setdefault(key, self._say(key))


class Renderer:
    def __init__(self, settings: Settings) -> None:
        self._environment = _RowEnvironment(
            loader=FileSystemLoader(TEMPLATES),
            autoescape=lambda name: not str(name).endswith(".txt.j2"),
            undefined=StrictUndefined,
            trim_blocks=True,
            lstrip_blocks=True,
            auto_reload=False,
            # Compiling takes longer than a small county's whole analysis. Unoptimised code
            # holds no folded label, so one cache serves every workspace.
            bytecode_cache=FileSystemBytecodeCache(),
            optimized=False,
        )
        self._environment.filters.update(percent=percent, number=number, label=settings.label)
        self._environment.globals.update(
            say=Translator(settings.language),
            words=_Words(Translator(settings.language)),
            label=settings.label,
            language=settings.language,
            synthetic=settings.synthetic,
            smallest_group=settings.reports.smallest_group,
            geometry=charts,
        )

    def __call__(self, template: str, /, **context: Any) -> str:
        """Renders `reports/<template>.j2`."""
        return self._environment.get_template(f"{template}.j2").render(context)
