"""A boosted classifier with early stopping, and the scores by which it is judged."""

import json
import warnings
from dataclasses import dataclass
from typing import Any

import numpy as np
import xgboost
from xgboost import Booster

from povwatch.methods import metrics
from povwatch.methods.arrays import Flags, Floats, Integers


@dataclass(frozen=True)
class Boosting:
    """How to train. `training_rows` caps the rows that one model learns from."""

    max_depth: int
    learning_rate: float
    rounds: int
    early_stopping_rounds: int
    subsample: float = 1.0
    colsample_bytree: float = 1.0
    min_child_weight: float = 1.0
    reg_lambda: float = 1.0
    max_bin: int = 256
    training_rows: int | None = None
    device: str = "cpu"


PRESETS = {
    "default": Boosting(
        max_depth=5,
        learning_rate=0.28,
        rounds=80,
        early_stopping_rounds=6,
        colsample_bytree=0.6,
        min_child_weight=3,
        reg_lambda=10,
        training_rows=100_000,
    ),
    # Table A2 of the pathways paper.
    "paper": Boosting(
        max_depth=8,
        learning_rate=0.05,
        rounds=200,
        early_stopping_rounds=20,
        subsample=0.8,
        colsample_bytree=0.8,
    ),
}


# A few small trees on top of a fitted model.
ADJUSTING = Boosting(
    max_depth=3,
    learning_rate=0.3,
    rounds=30,
    early_stopping_rounds=4,
    min_child_weight=3,
    reg_lambda=10,
    max_bin=64,
)


def can_train_on(device: str) -> bool:
    """XGBoost moves to the CPU with only a warning, so ask where a trial really ran."""
    with warnings.catch_warnings(action="ignore"):
        try:
            trial = xgboost.train({"device": device}, xgboost.DMatrix(np.eye(2), [0, 1]), 1)
        except xgboost.core.XGBoostError:
            return False
    used: str = json.loads(trial.save_config())["learner"]["generic_param"]["device"]
    return used.startswith(device)


def fit(
    rows: Floats,
    labels: Integers,
    watched: Flags,
    classes: int,
    how: Boosting,
    weights: Floats | None = None,
    start: Booster | None = None,
) -> Booster:
    """Learn labels 0 to classes - 1, stopping when the loss on the `watched` rows stops falling.

    With two classes the model has one output: the margin of label 1. Given a model to `start`
    from, the result is a copy of it with more trees.
    """
    parameters: dict[str, Any] = {
        "tree_method": "hist",
        "max_depth": how.max_depth,
        "learning_rate": how.learning_rate,
        "subsample": how.subsample,
        "colsample_bytree": how.colsample_bytree,
        "min_child_weight": how.min_child_weight,
        "reg_lambda": how.reg_lambda,
        "max_bin": how.max_bin,
        "device": how.device,
        "seed": 0,
    }
    if classes == 2:
        parameters["objective"] = "binary:logistic"
    else:
        parameters |= {"objective": "multi:softprob", "num_class": classes}
    weights = np.ones(len(rows)) if weights is None else weights / weights.mean()

    def matrix(part: Flags, **options: Any) -> xgboost.DMatrix:
        if start is not None:  # Its trees would misread rows kept only as this fit's bins.
            return xgboost.DMatrix(rows[part], labels[part], weight=weights[part])
        return xgboost.QuantileDMatrix(
            rows[part], labels[part], weight=weights[part], max_bin=how.max_bin, **options
        )

    training = matrix(~watched)
    # A loss near zero falls for ever by steps too small to matter.
    stop = xgboost.callback.EarlyStopping(
        rounds=how.early_stopping_rounds, min_delta=1e-5, save_best=True
    )
    model = xgboost.train(
        parameters,
        training,
        how.rounds,
        evals=[(matrix(watched, ref=training) if watched.any() else training, "watched")],
        callbacks=[stop],
        verbose_eval=False,
        xgb_model=start,
    )
    model.set_param("device", "cpu")
    return model


def probabilities(model: Booster, rows: Floats) -> Floats:
    """Rows x classes, for at least one row."""
    predicted = np.asarray(model.inplace_predict(rows))
    return np.column_stack([1 - predicted, predicted]) if predicted.ndim == 1 else predicted


def log_losses(labels: Integers, predicted: Floats) -> Floats:
    """One for each row."""
    return np.asarray(-np.log(np.maximum(predicted[np.arange(len(labels)), labels], 1e-7)))


def to_bytes(model: Booster) -> bytes:
    return bytes(model.save_raw("ubj"))


def from_bytes(stored: bytes) -> Booster:
    return Booster(model_file=bytearray(stored))


@dataclass(frozen=True)
class Scores:
    """Macro figures average over the classes that occur; a figure that is undefined is NaN."""

    auc: Floats
    macro_auc: float
    macro_f1: float
    accuracy: float
    brier: float
    calibration_error: float
    confusion: Integers  # True class x predicted class.


def score(labels: Integers, predicted: Floats) -> Scores:
    classes = predicted.shape[1]
    pairs = labels.astype(np.int64) * classes + predicted.argmax(axis=1)
    confusion = np.bincount(pairs, minlength=classes**2).reshape(classes, classes)
    present = np.flatnonzero(confusion.sum(axis=1))
    each = [(labels == label, predicted[:, label]) for label in range(classes)]
    auc = np.array([metrics.auc(*pair) for pair in each])
    f1 = 2 * confusion.diagonal()[present] / (confusion + confusion.T).sum(axis=1)[present]
    return Scores(
        auc=auc,
        macro_auc=float(auc[present].mean()),
        macro_f1=float(f1.mean()),
        accuracy=float(confusion.trace() / len(labels)),
        brier=float(np.mean([metrics.brier(*pair) for pair in each])),
        calibration_error=float(np.mean([metrics.calibration_error(*pair) for pair in each])),
        confusion=confusion,
    )
