"""The fitted classifier, as later stages use it."""

from dataclasses import dataclass

import numpy as np
from xgboost import Booster

from povwatch.methods import classifier
from povwatch.methods.arrays import Floats, Integers
from povwatch.models import ModelShelf
from povwatch.run import Run


@dataclass(frozen=True)
class StateClassifier:
    model_id: str
    label_source: str
    classes: list[str]
    features: list[str]
    models: list[Booster]  # Each never saw the fold of its position.

    @classmethod
    def load(cls, run: Run) -> "StateClassifier | None":
        """None when the classifier's stage was skipped or failed."""
        fitted = run.db.value("select count(*) from state_classifier")
        stored = ModelShelf(run, "classifier").previous() if fitted else None
        if stored is None:
            return None
        about = stored["about"]
        models = [classifier.from_bytes(model) for model in stored["models"]]
        return cls(
            about["model_id"], about["label_source"], about["classes"], about["features"], models
        )

    def probabilities(self, rows: Floats, folds: Integers) -> Floats:
        return out_of_fold(self.models, rows, folds, len(self.classes))


def out_of_fold(models: list[Booster], rows: Floats, folds: Integers, classes: int) -> Floats:
    """Rows x classes, each row by the model that never saw its household."""
    predicted = np.empty((len(rows), classes), dtype=np.float32)
    for fold in np.unique(folds):
        predicted[folds == fold] = classifier.probabilities(models[fold], rows[folds == fold])
    return predicted
