"""Everything said to a reader, from the catalogues in `reports/translations/`."""

import tomllib
from dataclasses import dataclass
from functools import cache
from typing import Any, Literal

from povwatch.resources import TEMPLATES

Language = Literal["en", "zh"]


@cache
def catalogue(area: str) -> dict[str, Any]:
    return tomllib.loads((TEMPLATES / "translations" / f"{area}.toml").read_text(encoding="utf-8"))


@cache
def _text(key: str, language: Language) -> str:
    area, *names = key.split(".")
    entry = catalogue(area)
    for name in names:
        entry = entry[name]
    return str(entry[language])


@dataclass(frozen=True)
class Translator:
    language: Language

    def __call__(self, key: str, /, **values: object) -> str:
        return self.template(key).format(**values)

    def template(self, key: str) -> str:
        """The text of `area.name`, its placeholders unfilled."""
        return _text(key, self.language)
