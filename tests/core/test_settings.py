from fractions import Fraction

import pytest

from povwatch.errors import UsageError
from povwatch.language import language_of
from povwatch.settings import parse_settings

CHINA = 'profile = "china-registry"\n'


def test_a_field_is_looked_for_under_its_own_name_by_default():
    assert parse_settings("[fields]\nhours = {}").fields["hours"].headers == ["hours"]


def test_headers_append_to_the_profiles():
    shipped = parse_settings(CHINA).fields["household_id"].headers
    own = parse_settings(CHINA + "[fields]\nhousehold_id = { headers = ['门牌'] }")
    assert own.fields["household_id"].headers == [*shipped, "门牌"]


def test_false_removes_a_profiles_entry():
    name = next(iter(parse_settings(CHINA).deprivations))
    assert name not in parse_settings(f"{CHINA}[deprivations]\n{name} = false").deprivations


def test_false_removes_a_year_from_a_profiles_line():
    poverty = parse_settings(CHINA + "[lines.poverty]\n2019 = false").lines.poverty
    assert 2019 not in poverty and 2018 in poverty


def test_false_is_a_plain_value_inside_an_entry():
    own = parse_settings(CHINA + "[fields]\nname = { private = false }")
    assert own.fields["name"].private is False


def test_a_line_for_one_year_joins_the_profiles_table():
    lines = parse_settings(CHINA + "[lines]\nmonitoring = { 2023 = 7300 }").lines.monitoring
    assert (lines[2020], lines[2023]) == (5163, 7300)


def test_a_relative_line_replaces_the_profiles_table():
    lines = parse_settings(CHINA + "[lines]\npoverty = { median_share = 0.6 }").lines
    assert lines.poverty.median_share == 0.6


@pytest.mark.parametrize("written", ['"1/3"', "0.3333333333333333", '" 1 / 3 "'])
def test_a_cut_off_means_the_fraction_that_it_stands_for(written):
    assert parse_settings(f"[measure]\nk = {written}").measure.k == Fraction(1, 3)


@pytest.mark.parametrize(
    ("text", "key"),
    [
        ("langauge = 'en'", "langauge"),
        ("[fields]\nincome = { header = ['x'] }", "fields.income.header"),
        ("[fields]\nhours = { type = 'float' }", "fields.hours.type"),
        ("[deprivations]\npoor = { weight = 1 }", "deprivations.poor.when"),
        ("[deprivations]\npoor = { when = 'true', weight = '1/0' }", "deprivations.poor.weight"),
        ("[lines]\npoverty = { 2023 = 'many' }", "lines.poverty.2023"),
        ("[leads]\nbudget = 10", "leads.budget"),
        ("profile = 'mars'", "profile"),
    ],
)
def test_a_fault_names_its_key(text, key):
    with pytest.raises(UsageError, match=key):
        parse_settings(text)


def test_bad_settings_exit_2_in_the_profiles_language_and_touch_nothing(county):
    county.configure(CHINA + "[leads\n")
    outcome = county.cli("run")
    assert outcome.status == 2
    assert "全角" in outcome.err
    assert not county.workspace.state.exists()


def test_settings_saved_by_notepad_are_read(county):
    county.workspace.settings_file.write_text('language = "zh"\r\n', encoding="utf-8-sig")
    assert language_of(county.workspace.settings_file) == "zh"
    assert county.cli("run").status == 0


def test_a_folder_without_settings_points_to_init(county):
    outcome = county.cli("run")
    assert (outcome.status, "povwatch init" in outcome.err) == (2, True)
