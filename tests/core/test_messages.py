import re

import pytest

from povwatch.messages import Translator, catalogue
from povwatch.resources import PACKAGE, TEMPLATES

AREAS = sorted(path.stem for path in (TEMPLATES / "translations").glob("*.toml"))


def entries(table, key):
    if any(isinstance(value, str) for value in table.values()):
        yield key, table
    else:
        for name, value in table.items():
            yield from entries(value, f"{key}.{name}")


def placeholders(text):
    return set(re.findall(r"\{(\w+)[}:]", text))


@pytest.mark.parametrize("area", AREAS)
def test_every_message_has_both_languages_with_the_same_placeholders(area):
    for key, entry in entries(catalogue(area), area):
        assert set(entry) == {"en", "zh"}, key
        assert placeholders(entry["en"]) == placeholders(entry["zh"]), key


def test_every_key_that_code_or_a_template_spells_out_exists():
    call = re.compile(r'(?:\bsay|Error|Skipped)\(\s*"([a-z_]+(?:\.\w+)+)"\s*[,)]')
    sources = [*PACKAGE.rglob("*.py"), *TEMPLATES.rglob("*.j2")]
    keys = {key for path in sources for key in call.findall(path.read_text(encoding="utf-8"))}
    assert len(keys) > 100
    assert all(Translator("zh").template(key) for key in sorted(keys))


def test_help_is_in_the_workspaces_language(county):
    assert "Take a wrong file's rows back out" in county.cli("withdraw", "--help").out
    county.configure('profile = "china-registry"')
    assert "回执上的文件编号" in county.cli("withdraw", "--help").out
