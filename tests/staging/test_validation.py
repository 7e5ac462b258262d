import pytest

from povwatch.errors import UsageError
from povwatch.messages import Translator
from povwatch.resources import PROFILES
from povwatch.settings import parse_settings
from povwatch.staging.expressions import validate_expressions

FIELDS = """
[fields]
year = {}
income = {}
roof = {}
phone = { private = true }
person_id = {}
age = { level = "person", type = "number" }
"""

FAULTS = [
    ("deprivations.x.when", '"incme < 1"', "bad_sql"),
    ("deprivations.x.when", '"income <"', "bad_sql"),
    ("deprivations.x.when", '""', "bad_sql"),
    ("deprivations.x.when", '"roof < 3"', "bad_sql"),
    ("deprivations.x.when", '"true) or (true"', "bad_sql"),
    ("deprivations.x.when", '"true; select 1"', "bad_sql"),
    ("deprivations.x.when", '"income"', "must_give.flag"),
    ("deprivations.x.when", '"income < poverty_line"', "no_line"),
    ("deprivations.x.when", '"age > 60"', "not_aggregated"),
    ("deprivations.x.when", "\"PHONE like '1%'\"", "private"),
    ("deprivations.x.when", "\"phone.contains('1')\"", "private"),
    ("deprivations.x.when", '"(select true)"', "reaches_out"),
    ("features.x.sql", '"roof"', "must_give.number"),
    ("features.x.sql", '"sum(income)"', "nothing_personal"),
    ("features.x.sql", '"max(length(person_id))"', "private"),
    ("features.x.sql", '"hash(*columns(*))"', "reaches_out"),
    ("features.x.sql", '"#4 = 1"', "reaches_out"),
    ("features.x.sql", '"avg(income) over ()"', "reaches_out"),
    ("features.x.sql", '"hash(placed_rows)"', "bad_sql"),
    ("features.township.sql", '"1"', "reserved"),
    ("measure.clusters", '"phone"', "private"),
    ("measure.groups.x", '"phone"', "private"),
    ("states.recorded", '"income"', "must_give.text"),
    ("forecast.outcome", '"max(age) > 1"', "bad_sql"),
]


@pytest.mark.parametrize(("key", "value", "fault"), FAULTS)
def test_a_bad_expression_is_refused_by_its_key_in_both_languages(key, value, fault):
    with pytest.raises(UsageError) as refusal:
        validate_expressions(parse_settings(f"{key} = {value}\n{FIELDS}"))
    assert refusal.value.key == f"staging.{fault}"
    for language in ("en", "zh"):
        assert key.removesuffix(".sql") in refusal.value.render(Translator(language))


@pytest.mark.parametrize(
    ("settings", "fault"),
    [
        ('deprivations.multidimensional.when = "true"', "staging.reserved"),
        ("fields.village.private = true", "staging.always_published"),
        ('fields.score.type = "number"\nmmts.reference = "score >= 3"', "staging.ambiguous"),
        ('measure.unit = "people"', "measure.no_size"),
        ("measure.k = 4", "settings.bad_value"),
        ("lines.poverty = 0", "settings.bad_value"),
        ("\n".join(f'deprivations.d{n}.when = "true"' for n in range(63)), "measure.too_many"),
    ],
)
def test_settings_that_cannot_be_measured_are_refused(settings, fault):
    with pytest.raises(UsageError) as refusal:
        validate_expressions(parse_settings(settings))
    assert refusal.value.key == fault


def test_a_bad_expression_stops_the_run_before_any_file_is_read(county):
    county.configure(f'deprivations.low.when = "incme < 1"\n{FIELDS}')
    waiting = county.drop("a.csv", "household_id,year,income\na,2020,1")
    outcome = county.cli("run")
    assert (outcome.status, waiting.exists()) == (2, True)
    assert "deprivations.low.when" in outcome.err


@pytest.mark.parametrize("profile", sorted(path.stem for path in PROFILES.glob("*.toml")))
def test_a_fault_is_still_found_among_a_profiles_sound_expressions(profile):
    validate_expressions(parse_settings(f'profile = "{profile}"'))
    with pytest.raises(UsageError, match=r"deprivations\.x\.when"):
        validate_expressions(parse_settings(f'profile = "{profile}"\ndeprivations.x.when = "zzz"'))
