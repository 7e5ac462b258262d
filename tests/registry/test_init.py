import io
import re

import pytest

from povwatch.settings import load_settings, parse_settings
from povwatch.staging.expressions import validate_expressions
from tests.checks.stages import run_checks, run_stages
from tests.registry.exports import household, person

CHINA = ("init", "--profile", "china-registry")


class Terminal(io.StringIO):
    def isatty(self):
        return True


@pytest.mark.parametrize("language", ["en", "zh"])
@pytest.mark.parametrize("profile", [None, "china-registry", "cfps", "livelihoods"])
def test_the_settings_are_sound_as_written_and_with_their_examples_switched_on(
    county, profile, language
):
    flags = ["--profile", profile] if profile else []
    assert county.cli("init", *flags, "--language", language).status == 0
    settings = load_settings(county.workspace.settings_file)
    assert (settings.profile, settings.language) == (profile, language)
    text = county.workspace.settings_file.read_text(encoding="utf-8")
    switched_on = parse_settings(re.sub(r'(?m)^# (\[[\w.]+\]$|[\w"]+ = )', r"\1", text))
    assert switched_on.mail and "very_low_income" in switched_on.checks
    validate_expressions(switched_on)


def test_with_the_year_and_its_line_the_first_file_just_works(county):
    outcome = county.cli(*CHINA, "--year", 2023, "--monitoring-line", 7300)
    assert "4000" in outcome.out
    assert (county.workspace.inbox / "2023").is_dir()
    county.drop("2023/人员_20240105.csv", household("1", [person(1)], {"人均纯收入（元）": 7000}))
    assert run_checks(county).ok
    assert county.rows("select year, message from findings") == [
        (2023, "未纳入监测，但人均纯收入7,000元，低于监测线7,300元")
    ]


def test_on_a_terminal_it_asks_until_the_answers_make_sense(county, monkeypatch):
    monkeypatch.setattr("sys.stdin", Terminal("23\n２０２４年\n\n\n730\n7,800元\n"))
    outcome = county.cli(*CHINA)
    lines = load_settings(county.workspace.settings_file).lines
    assert (lines.poverty[2024], lines.monitoring[2024], lines.poverty[2016]) == (4000, 7800, 2952)
    assert "请输入四位年份" in outcome.out
    assert "不低于贫困线" in outcome.out


def test_without_a_terminal_no_monitoring_line_is_invented(county):
    outcome = county.cli(*CHINA, "--year", 2023, "--language", "en")
    assert outcome.status == 0
    assert "Add your province's monitoring line" in outcome.out
    assert 2023 not in load_settings(county.workspace.settings_file).lines.monitoring


@pytest.mark.parametrize(
    ("flags", "words"),
    [
        (["--profile", "../x"], "china-registry"),
        ([*CHINA[1:], "--monitoring-line", 7300], "--year"),
        ([*CHINA[1:], "--year", 2023, "--monitoring-line", 730], "低于贫困线"),
        (["--poverty-line", "nan"], "above zero"),
        (["--from", __file__, "--profile", "cfps"], "--from"),
    ],
)
def test_bad_usage_says_what_to_do_and_writes_nothing(county, flags, words):
    outcome = county.cli("init", *flags)
    assert outcome.status == 2
    assert words in outcome.err
    assert not county.workspace.settings_file.exists()


def test_settings_that_are_there_are_never_overwritten(county):
    county.configure("# mine")
    assert county.cli(*CHINA).status == 2
    assert county.workspace.settings_file.read_text() == "# mine"


def test_settings_drafted_from_a_real_panel_read_all_of_it(county, reference):
    panel = reference / "pk_graduation" / "panel.csv"
    assert county.cli("init", "--from", panel).status == 0
    county.drop("panel.csv", panel)
    run_stages(county)
    assert county.rows("select count(*), count(distinct year) from households") == [(2562, 3)]
