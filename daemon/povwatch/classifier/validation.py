"""The classifier's scores on some rows, as the rows of the published relations."""

from dataclasses import asdict
from typing import Any

import numpy as np

from povwatch.methods import classifier, metrics
from povwatch.methods.arrays import Floats, Integers

Relations = dict[str, list[dict[str, Any]]]


def validate(
    classes: list[str], labels: Integers, predicted: Floats, year: int | None
) -> Relations:
    scores = asdict(classifier.score(labels, predicted))
    confusion, auc = scores.pop("confusion"), scores.pop("auc")
    scores |= {f"auc_{state}": auc[label] for label, state in enumerate(classes)}
    scores["rows"] = len(labels)
    split = {"validation": "time" if year else "household", "year": year}
    return {
        "state_scores": [
            split | {"model": "xgboost", "metric": metric, "value": float(value)}
            for metric, value in scores.items()
        ],
        "state_confusion": [
            split | {"state": classes[true], "predicted": classes[guess], "rows": int(rows)}
            for (true, guess), rows in np.ndenumerate(confusion)
        ],
        "state_calibration": [
            split
            | {"state": state, "predicted": float(mean), "observed": float(rate), "rows": int(rows)}
            for label, state in enumerate(classes)
            for mean, rate, rows in zip(
                *metrics.calibration_curve(labels == label, predicted[:, label]), strict=True
            )
        ],
    }
