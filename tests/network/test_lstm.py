import numpy as np
import pytest
from autograd import grad
from scipy.special import expit, softmax

from povwatch.methods import lstm


def last_hidden(weights, direction, sequence):
    """The textbook equations, one sequence and one step at a time."""
    hidden = cell = np.zeros(lstm.UNITS)
    matrix = np.vstack([weights["recurrent"][direction], weights["input"][direction]])
    for x in sequence:
        f, i, o, c = np.split(np.r_[hidden, x] @ matrix + weights["gate_bias"][direction, 0], 4)
        cell = expit(f) * cell + expit(i) * np.tanh(c)
        hidden = expit(o) * np.tanh(cell)
    return hidden


def test_both_directions_follow_the_textbook_equations():
    rng = np.random.default_rng(0)
    weights, sequence = lstm.initial_weights(3, 3, 2, rng), rng.normal(size=(5, 3))
    both = np.r_[last_hidden(weights, 0, sequence), last_hidden(weights, 1, sequence[::-1])]
    expected = softmax(both @ np.vstack(weights["output"]) + weights["bias"])
    assert lstm.probabilities(weights, sequence[None])[0] == pytest.approx(expected)


def test_gradients_match_finite_differences():
    rng = np.random.default_rng(1)
    weights = {k: v.astype(float) for k, v in lstm.initial_weights(2, 3, 2, rng).items()}
    data = rng.normal(size=(6, 4, 2)), np.eye(3)[rng.integers(3, size=6)]
    for name, slope in grad(lstm.cross_entropy)(weights, *data).items():
        step = 1e-6 * rng.normal(size=slope.shape)
        up, down = (
            lstm.cross_entropy(weights | {name: weights[name] + s}, *data) for s in (step, -step)
        )
        assert (up - down) / 2 == pytest.approx(np.sum(slope * step), rel=1e-4)


@pytest.mark.parametrize("bidirectional", [False, True])
def test_a_rule_that_needs_memory_is_learnt(bidirectional):
    sequences = np.random.default_rng(2).normal(size=(1500, 4, 1))
    labels = (sequences[:, 0, 0] * sequences[:, -1, 0] > 0).astype(int)
    weights = lstm.train(
        sequences[:1200], labels[:1200], 2, np.arange(1200) < 150, bidirectional=bidirectional
    )
    predicted = lstm.probabilities(weights, sequences[1200:]).argmax(axis=1)
    assert np.mean(predicted == labels[1200:]) > 0.93
