"""A one-layer LSTM classifier of sequences, reading one way or both: (rows, steps, inputs)."""

from typing import Any

import autograd.numpy as anp
import numpy as np
from autograd import grad
from autograd.extend import defvjp, primitive
from autograd.scipy.special import logsumexp
from numpy.typing import NDArray
from scipy.special import softmax

from povwatch.methods.arrays import Flags, Floats, Integers

Weights = dict[str, NDArray[np.float32]]

UNITS = 20
EPOCHS = 100
LEARNING_RATE = 0.03
RATE_DROP_AFTER, STOP_AFTER = 4, 10  # Epochs without progress
BATCH = 256
BLOCK = 4096


def train(
    sequences: Floats,
    labels: Integers,
    classes: int,
    validation: Flags,
    *,
    bidirectional: bool = True,
    epochs: int = EPOCHS,
    seed: int = 0,
) -> Weights:
    """Adam on cross-entropy; gives the weights of the epoch that did best on `validation` rows."""
    rng = np.random.default_rng(seed)
    sequences = sequences.astype(np.float32, copy=False)
    targets = np.eye(classes, dtype=np.float32)[labels]
    learning = np.flatnonzero(~validation)
    judging = np.flatnonzero(validation) if validation.any() else learning
    weights = initial_weights(sequences.shape[2], classes, 2 if bidirectional else 1, rng)
    weights["bias"] += np.log((targets[learning].sum(axis=0) + 1) / (len(learning) + classes))
    optimiser, gradient = _Adam(weights), grad(cross_entropy)

    best, best_loss, best_epoch, rate = weights, np.inf, 0, LEARNING_RATE
    for epoch in range(epochs):
        for rows in np.array_split(rng.permutation(learning), -(-len(learning) // BATCH)):
            slopes = gradient(weights, sequences[rows], targets[rows])
            weights = optimiser.step(weights, slopes, rate)
        loss = cross_entropy(weights, sequences[judging], targets[judging])
        if loss < best_loss - 1e-3:
            best, best_loss, best_epoch = weights, loss, epoch
        elif epoch - best_epoch >= STOP_AFTER:
            break
        elif (epoch - best_epoch) % RATE_DROP_AFTER == 0:
            rate /= 2
    return best


def probabilities(weights: Weights, sequences: Floats) -> Floats:
    """(rows, classes). Computed in double precision, so a row's batch leaves no trace in it."""
    blocks = np.array_split(sequences, len(sequences) // BLOCK + 1)
    logits = np.concatenate([_logits(weights, block.astype(np.float64)) for block in blocks])
    return np.asarray(softmax(logits, axis=1))


def initial_weights(
    inputs: int, classes: int, directions: int, rng: np.random.Generator
) -> Weights:
    """The gates lie side by side on the last axis: forget, input, output, candidate."""

    def glorot(*shape: int) -> NDArray[np.float32]:
        bound = np.sqrt(6 / (shape[-2] + shape[-1]))
        return rng.uniform(-bound, bound, shape).astype(np.float32)

    gate_bias = np.zeros((directions, 1, 4 * UNITS), np.float32)
    gate_bias[..., :UNITS] = 1  # Begin by remembering.
    return {
        "input": glorot(directions, inputs, 4 * UNITS),
        "recurrent": glorot(directions, UNITS, 4 * UNITS),
        "gate_bias": gate_bias,
        "output": glorot(directions, UNITS, classes),
        "bias": np.zeros(classes, np.float32),
    }


def cross_entropy(weights: Weights, sequences: Floats, targets: Floats) -> Any:
    logits = _logits(weights, sequences)
    return anp.mean(logsumexp(logits, axis=1) - anp.sum(logits * targets, axis=1))


def _logits(weights: Weights, sequences: Floats) -> Any:
    directions = len(weights["input"])
    hidden = cell = np.zeros((directions, len(sequences), UNITS), sequences.dtype)
    for step in range(sequences.shape[1]):
        seen = np.stack([sequences[:, step], sequences[:, -1 - step]][:directions])
        gates = anp.matmul(seen, weights["input"]) + anp.matmul(hidden, weights["recurrent"])
        forget, admit, emit, candidate = anp.split(gates + weights["gate_bias"], 4, axis=2)
        cell = _sigmoid(forget) * cell + _sigmoid(admit) * _tanh(candidate)
        hidden = _sigmoid(emit) * _tanh(cell)
    return anp.sum(anp.matmul(hidden, weights["output"]), axis=0) + weights["bias"]


# autograd's own tanh differentiates through cosh, which overflows in single precision.
_tanh = primitive(np.tanh)
_sigmoid = primitive(lambda x: 0.5 + 0.5 * np.tanh(0.5 * x))
defvjp(_tanh, lambda y, _: lambda g: g * (1 - y * y))
defvjp(_sigmoid, lambda y, _: lambda g: g * y * (1 - y))


class _Adam:
    """autograd's Adam has a fixed rate and no way to stop early."""

    def __init__(self, weights: Weights) -> None:
        self.mean: dict[str, Any] = dict.fromkeys(weights, 0.0)
        self.square: dict[str, Any] = dict.fromkeys(weights, 0.0)
        self.steps = 0

    def step(self, weights: Weights, slopes: Weights, rate: float) -> Weights:
        self.steps += 1
        rate *= (1 - 0.999**self.steps) ** 0.5 / (1 - 0.9**self.steps)
        moved = {}
        for name, slope in slopes.items():
            self.mean[name] = 0.9 * self.mean[name] + 0.1 * slope
            self.square[name] = 0.999 * self.square[name] + 0.001 * slope**2
            shift = rate * self.mean[name] / (np.sqrt(self.square[name]) + 1e-8)
            moved[name] = (weights[name] - shift).astype(np.float32)
        return moved
