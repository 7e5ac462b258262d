import numpy as np
import pytest
from sklearn.metrics import adjusted_rand_score, silhouette_score

from povwatch.methods.influence import alpha, contrast, leading, traits
from povwatch.methods.typology import assign, find_types, match

CANDIDATES = range(2, 9)


def planted(shares, count=4000, seed=0, noise=0.12):
    random = np.random.default_rng(seed)
    truth = random.choice(len(shares), count, p=shares)
    return alpha(np.eye(12)[truth] + random.normal(scale=noise, size=(count, 12))), truth


def test_alpha_keeps_signs_sums_to_one_and_leaves_zeros_alone():
    found = alpha(np.array([[2.0, -6.0, 0.0], [0.0, 0.0, 0.0]]))
    assert found.tolist() == [[0.25, -0.75, 0.0], [0.0, 0.0, 0.0]]


def test_the_cumulative_rule_stops_at_the_indicator_that_reaches_nine_tenths():
    assert leading(np.array([0.05, -0.5, 0.3, 0.15])).tolist() == [False, True, True, True]
    assert leading(np.array([0.6, 0.3, 0.1], dtype=np.float32)).tolist() == [True, True, False]
    assert not leading(np.zeros(3)).any()


def test_traits_follow_the_values_and_ignore_the_medoids_oddity():
    medoid = np.array([0.4, 0.3, -0.2, 0.1])
    members = np.array([medoid, [0.6, -0.3, -0.1, 0.0]])
    departures = np.array([[-2.0, 1.0, np.nan, 1.0], [-1.0, -1.0, np.nan, 1.0]])
    assert traits(medoid, members, departures) == [(0, -1), (2, 0)]


def test_a_type_is_contrasted_with_the_cases_that_its_features_pull_the_other_way():
    alphas = np.array([[-0.5, 0.5], [0.5, 0.5], [0.9, 0.1]])
    values = np.array([[4.0, 1.0], [2.0, 1.0], [np.nan, 1.0]])
    assert contrast(alphas[0], alphas, values, np.full((2, 2), 9.0)).tolist() == [2, 9]


def test_planted_types_are_recovered_from_samples_largest_first():
    points, truth = planted([0.4, 0.25, 0.2, 0.1, 0.05])
    types = find_types(points, CANDIDATES)
    assert truth[types.medoids].tolist() == [0, 1, 2, 3, 4]
    assert adjusted_rand_score(truth, assign(points, points[types.medoids])) > 0.95
    assert types.stability > 0.9
    costs = [trial.cost for trial in types.trials]
    assert costs[:5] == sorted(costs[:5], reverse=True)


def test_the_silhouette_is_scikit_learns():
    points, _ = planted([0.5, 0.3, 0.2], count=300)
    types = find_types(points, CANDIDATES)
    labels = assign(points, points[types.medoids])
    assert types.silhouette == pytest.approx(silhouette_score(points, labels), abs=1e-4)


def test_types_in_noise_are_reported_as_unstable():
    points = alpha(np.random.default_rng(0).normal(size=(600, 12)))
    assert find_types(points, CANDIDATES).stability < 0.4


def test_zero_vectors_are_a_type_of_their_own_that_takes_no_other_case():
    scattered = alpha(np.random.default_rng(0).normal(size=(300, 30)))
    points = np.vstack([np.zeros((40, 30)), scattered])
    medoids = points[find_types(points, CANDIDATES).medoids]
    assert np.flatnonzero(assign(points, medoids) == len(medoids) - 1).tolist() == list(range(40))


def test_tight_groups_that_point_the_same_way_are_one_type():
    points = np.repeat([[0.98, 0.02], [0.95, 0.05], [0.9, -0.1]], 50, axis=0)
    assert len(find_types(points, CANDIDATES).medoids) == 1


def test_the_users_number_of_types_wins():
    points, _ = planted([0.5, 0.3, 0.2], count=300)
    assert len(find_types(points, CANDIDATES, k=2, known=np.eye(12)[:3]).medoids) == 2


@pytest.mark.parametrize("points", [np.zeros((50, 3)), np.eye(3), np.ones((1, 3))])
def test_identical_or_very_few_points_make_one_type(points):
    assert len(find_types(points, CANDIDATES).medoids) == 1
    assert len(find_types(points, CANDIDATES, k=4).medoids) == 1


def test_known_types_are_matched_when_their_sizes_swap_and_a_new_one_appears():
    known = np.eye(12)[:3] * 0.5
    points, truth = planted([0.1, 0.15, 0.25, 0.5], seed=1)
    medoids = find_types(points, CANDIDATES, known=known).medoids
    assert truth[medoids].tolist() == [3, 2, 1, 0]
    assert match(points[medoids], known).tolist() == [-1, 2, 1, 0]


def test_known_types_are_kept_where_others_would_fit_about_as_well():
    points = alpha(np.random.default_rng(0).normal(size=(900, 4)))
    known = (
        np.array([[1.0, 1, 0, 0], [-1, 1, 0, 0], [0, -1, 1, 0], [0, -1, -1, 0], [0, 0, 0, 1]]) / 3
    )
    medoids = find_types(points, range(2, 7), known=known).medoids
    assert sorted(match(points[medoids], known)) == [0, 1, 2, 3, 4]
