import pytest


def agrees(row, **expected):
    """Checks a published row against the oracle's figures."""
    for column, value in expected.items():
        wanted = None if value is None else pytest.approx(float(value), abs=1e-9)
        assert row[column] == wanted, (column, row)


def estimates(row, column, estimate):
    value, se = estimate
    agrees(row, **{column: value, f"{column}_se": se})


def rows_of(county, relation):
    rows = county.query(f"from {relation}")
    assert rows, f"{relation} is empty"
    return rows
