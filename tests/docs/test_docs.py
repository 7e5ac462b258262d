"""The docs' commands, settings and links are real. The cookbook's queries have their own test."""

import re
import shlex
import tomllib
from pathlib import Path

import pytest

from povwatch.cli import build_app
from povwatch.demo.county import write_county
from povwatch.messages import Translator
from povwatch.settings import parse_settings
from povwatch.staging.validation import validate_expressions
from tests.township import answer
from tools import settings_page

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]
VERBS = build_app(Translator("en")).commands


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page.read_text(encoding="utf-8"), re.M | re.S)


def commands(page):
    lines = (line for block in blocks(page, "sh") for line in block.splitlines())
    return [shlex.split(line, comments=True)[1:] for line in lines if line.startswith("povwatch ")]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_settings_examples_load_and_commands_have_their_options(page):
    for example in blocks(page, "toml"):
        assert tomllib.loads(example)
        settings = parse_settings(example)
        # A fragment's expressions name fields that it does not declare.
        if settings.profile or (settings.features and len(settings.fields) > 1):
            validate_expressions(settings)
    for verb, *words in commands(page):
        options = {option for parameter in VERBS[verb].params for option in parameter.opts}
        assert set(re.findall(r"--[\w-]+", " ".join(words))) <= {*options, "--workspace"}


def test_every_link_leads_somewhere():
    for page in PAGES:
        for target in re.findall(r"\]\((?!http|#)([^)#]+)", page.read_text(encoding="utf-8")):
            assert (page.parent / target).exists(), f"{page.name}: {target}"


def test_every_command_and_page_is_in_the_readme():
    readme = PAGES[0].read_text(encoding="utf-8")
    assert [verb for verb in VERBS if f"`{verb}" not in readme] == []
    assert [page for page in PAGES[1:] if page.relative_to(ROOT).as_posix() not in readme] == []


def test_the_settings_page_is_current():
    assert settings_page.PAGE.read_text(encoding="utf-8") == settings_page.settings_page()


def test_an_officer_can_follow_the_chinese_quick_start(county, tmp_path, monkeypatch):
    page = ROOT / "docs" / "quickstart.zh.md"
    init, run, status, backup, restore = commands(page)
    lines, merger, _ = blocks(page, "toml")
    write_county(tmp_path / "exports", 700, years=4)
    settings = county.workspace.settings_file
    monkeypatch.chdir(county.root)

    def follow(*steps):
        for step in steps:
            outcome = county.cli(*step)
            assert outcome.status == 0, outcome

    def drop(year):
        for path in (tmp_path / "exports" / year).iterdir():
            county.drop(f"{year}/{path.name}", path)

    follow(init)
    drop("2023")
    follow(run, status)
    assert county.value("select count(*) from leads") > 0

    text = settings.read_text(encoding="utf-8")
    text = re.sub(r"(?ms)^\[lines\.monitoring\].*?^2023 = 7300[^\n]*", lines, text)
    settings.write_text(f"{text}\n{merger}", encoding="utf-8")
    drop("2022")
    follow(run)
    assert county.rows("select year, monitoring_line from lines") == [(2022, 6800), (2023, 7300)]
    assert county.value("select max(return_rate) from return_rates") > 0
    townships = {name for (name,) in county.rows("select township from township_reports")}
    assert ("石桥镇" in townships, "河口乡" in townships) == (True, False)

    follow(backup)
    household = county.value("select min(household_id) from leads where township = '石桥镇'")
    answer(county, {household: "无风险"}, "示例县/石桥镇")
    follow(run)
    closed = "select household_id from leads where status = 'closed'"
    assert county.rows(closed) == [(household,)]
    follow(restore)
    assert county.rows(closed) == []
