from dataclasses import replace

import numpy as np
import pytest
from sklearn.metrics import confusion_matrix, f1_score, roc_auc_score

from povwatch.methods import classifier

DEFAULT = classifier.PRESETS["default"]


def problem(classes):
    random = np.random.default_rng(0)
    rows = random.normal(size=(3000, 5)).astype(np.float32)
    labels = np.digitize(rows[:, 0] + random.normal(size=3000), [0, 1][: classes - 1])
    return rows, labels, np.arange(3000) % 5 == 0


def test_scores_are_scikit_learns():
    rows, labels, watched = problem(3)
    predicted = classifier.probabilities(classifier.fit(rows, labels, watched, 3, DEFAULT), rows)
    scores, guesses = classifier.score(labels, predicted), predicted.argmax(axis=1)
    assert scores.macro_auc == pytest.approx(roc_auc_score(labels, predicted, multi_class="ovr"))
    assert scores.macro_f1 == pytest.approx(f1_score(labels, guesses, average="macro"))
    assert np.array_equal(scores.confusion, confusion_matrix(labels, guesses))


def test_training_stops_early_and_the_stored_model_predicts_the_same():
    rows, labels, watched = problem(2)
    model = classifier.fit(rows, labels, watched, 2, replace(DEFAULT, rounds=500))
    assert model.num_boosted_rounds() < 60
    stored = classifier.from_bytes(classifier.to_bytes(model))
    predicted = classifier.probabilities(stored, rows)
    assert np.array_equal(predicted, classifier.probabilities(model, rows))
    assert roc_auc_score(labels, predicted[:, 1]) > 0.8


def test_a_class_absent_from_the_test_rows_is_left_out_of_the_macro_scores():
    scores = classifier.score(np.array([1, 2]), np.array([[0.1, 0.8, 0.1], [0.1, 0.2, 0.7]]))
    assert np.isnan(scores.auc[0])
    assert (scores.macro_auc, scores.macro_f1) == (1, 1)


def test_a_device_that_is_not_there_is_noticed():
    assert classifier.can_train_on("cpu")
    assert not classifier.can_train_on("cuda:99")
