import numpy as np
import polars as pl
import pytest
from scipy.spatial.distance import mahalanobis

from povwatch.methods.mahalanobis import Space


def distances(values, reference):
    space = Space.fit(values, reference)
    return space.distances(space.standardise(values))


def correlated(rows, columns, seed=0):
    rng = np.random.default_rng(seed)
    mixed = rng.normal(size=(rows, 1)) + rng.normal(size=(rows, columns))
    return mixed * 10.0 ** rng.integers(-3, 5, columns)


def test_the_71_published_iris_distances_are_matched(reference):
    iris = pl.read_csv(reference / "ref_mts_iris/iris.csv")
    expected = pl.read_csv(reference / "ref_mts_iris/expected.csv")
    found = distances(iris[:, 1:5].to_numpy(), iris["row"].is_between(61, 100).to_numpy())
    assert len(expected) == 71
    assert np.sqrt(found[expected["row"] - 1]) == pytest.approx(expected["distance"], abs=5.1e-4)


@pytest.mark.parametrize(("rows", "columns"), [(40, 4), (107, 54), (2000, 30)])
def test_the_reference_groups_mean_distance_is_n_minus_1_over_n(rows, columns):
    found = distances(correlated(rows, columns), np.ones(rows, bool))
    assert found.mean() == pytest.approx((rows - 1) / rows)


def test_a_row_with_gaps_gets_the_distance_of_the_columns_that_it_has():
    group, rows = correlated(700, 12)[:400], correlated(700, 12)[400:]
    rows[:100, :4] = np.nan
    rows[60:][np.random.default_rng(1).random((240, 12)) < 0.3] = np.nan
    found = distances(np.vstack([group, rows]), np.arange(700) < 400)[400:]
    for row, distance in zip(rows, found, strict=True):
        has = ~np.isnan(row)
        inverse = np.linalg.inv(np.cov(group[:, has].T))
        expected = mahalanobis(row[has], group[:, has].mean(axis=0), inverse) ** 2 / has.sum()
        assert distance == pytest.approx(expected)


def test_a_row_with_nothing_has_no_distance():
    values = correlated(50, 3)
    values[0] = np.nan
    assert np.isnan(distances(values, np.arange(50) > 0)).tolist() == [True] + [False] * 49


def test_columns_that_are_constant_or_blank_for_everybody_change_nothing():
    values, group = correlated(200, 4), np.arange(200) < 150
    padded = np.column_stack([values, np.full(200, 0.1), np.zeros(200), np.full(200, np.nan)])
    assert distances(padded, group) == pytest.approx(distances(values, group))


def test_a_departure_in_a_column_that_is_constant_for_the_reference_counts():
    values = np.column_stack([correlated(200, 3), np.zeros(200)])
    values[-1] = values[-2] + [0, 0, 0, 1]
    found = distances(values, np.arange(200) < 150)
    assert found[-2] + 10 < found[-1] < 100


def test_a_small_change_in_a_value_that_never_changed_is_not_an_enormous_distance():
    values = np.tile(np.random.default_rng(2).normal(size=(300, 4)), 3)
    values[-1] = [0.1] + [0] * 11
    found = distances(values, np.arange(300) < 299)
    assert found[:-1].mean() == pytest.approx(1, abs=0.01)
    assert found[-1] < 0.1


@pytest.mark.parametrize(("rows", "gaps"), [(12, 0), (54, 0), (55, 0), (60, 0.3), (500, 0.5)])
def test_a_small_or_gappy_reference_group_gives_sensible_distances_to_newcomers(rows, gaps):
    rng = np.random.default_rng(3)
    values = rng.normal(size=(rows + 400, 54))
    values[-200:] += 3 * rng.choice([-1, 1], 54)
    values[rng.random(values.shape) < gaps] = np.nan
    found = distances(values, np.arange(len(values)) < rows)
    assert 0.7 < found[-400:-200].mean() < 3
    assert found[-200:].min() > found[-400:-200].max()
