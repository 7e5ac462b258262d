import pytest

from povwatch.errors import UsageError
from tests.checks.stages import quality_page, run_checks

FIELDS = """
[fields]
year = {}
income = {}
note = {}
owns = { type = "flag" }
seen = { type = "date" }
secret = { private = true }
"""
ROWS = (
    "household_id,year,income,note,owns,seen,secret\n"
    "a,2022,1200.5,<b>it's {x}</b>,yes,2022-03-01,hush\n"
    "a,2023,,,no,,hush\n"
    "b,2023,100000,,no,,\n"
)


def run_with(county, check, **options):
    county.configure(f"{FIELDS}[checks.mine]\n{check}")
    county.drop("rows.csv", ROWS)
    return run_checks(county, **options)


def test_a_users_check_may_read_a_private_field_and_quote_values_of_any_type(county):
    run_with(
        county,
        """
        when = "secret = 'hush'"
        message = "It's {income}, {note}, {owns}, {seen}, {double}; 100% { odd }"
        values.double = "income * 2"
        """,
    )
    assert county.rows("select year, is_latest, message from findings order by year") == [
        (2022, False, "It's 1,200.5, <b>it's {x}</b>, yes, 2022-03-01, 2,401; 100% { odd }"),
        (2023, True, "It's unknown, unknown, no, unknown, unknown; 100% { odd }"),
    ]
    assert county.value("select unjudged from checks where check_id = 'mine'") == 1


@pytest.mark.parametrize(
    ("check", "key"),
    [
        ('when = "true"\nmessage = "{secret}"', "checks.mine.message"),
        ('when = "true"\nmessage = "{x}"\nvalues.x = "secret[1:3]"', "checks.mine.values.x"),
        ('when = "true"\nmessage = "{nothing}"', "checks.mine.message"),
        ('when = "income"', "checks.mine.when"),
    ],
)
def test_a_check_that_would_leak_or_cannot_run_is_refused_by_its_key(county, check, key):
    with pytest.raises(UsageError, match=key):
        run_with(county, check)


def test_a_check_that_fails_on_the_data_leaves_the_jumps_and_says_so_on_the_page(county):
    run = run_with(county, 'when = "secret::int > 0"', may_fail=True)
    assert not run.ok
    assert "hush" not in str(run.problems)
    assert county.value("select status from stages where stage = 'jumps'") == "done"
    assert "The checks did not run" in quality_page(county)
    assert not (county.workspace.out / "quality.xlsx").exists()


def test_a_label_stays_text_on_the_page_and_a_deleted_workbook_comes_back(county):
    run_with(county, 'when = "true"\nlabel = "<script>x</script>"\ncategory = "<i>"')
    page = quality_page(county)
    assert "&lt;script&gt;x" in page
    assert "<script>" not in page
    assert "<i>" not in page
    workbook = county.workspace.out / "quality.xlsx"
    workbook.unlink()
    run_checks(county)
    assert workbook.exists()


def test_an_earlier_year_is_checked_again_when_it_or_the_check_changes(county):
    found = "select year, household_id, message from findings order by all"
    run_with(county, "when = \"secret = 'hush'\"")
    assert county.rows(found) == [(2022, "a", "mine"), (2023, "a", "mine")]

    county.drop("next.csv", "household_id,year,secret\na,2024,\nb,2024,hush\n")
    run_checks(county)
    assert county.rows(found) == [(2022, "a", "mine"), (2023, "a", "mine"), (2024, "b", "mine")]
    assert county.rows("select year from findings where is_latest") == [(2024,)]

    # Only a private field changes, which no published row shows.
    county.drop("fix.csv", ROWS.splitlines()[0] + "\n" + ROWS.splitlines()[1][:-4] + "other\n")
    run_checks(county)
    assert county.rows(found) == [(2023, "a", "mine"), (2024, "b", "mine")]

    county.configure(f'{FIELDS}[checks.mine]\nwhen = "secret = \'other\'"\nlabel = "Other"')
    run_checks(county)
    assert county.rows(found) == [(2022, "a", "Other")]
