"""The fitted classifier, as later stages use it."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from xgboost import Booster

from povwatch.methods import classifier
from povwatch.methods.arrays import Flags, Floats, Integers
from povwatch.models import ModelShelf
from povwatch.run import Run


@dataclass(frozen=True)
class StateClassifier:
    model_id: str
    label_source: str
    classes: list[str]
    features: list[str]
    models: list[Booster]  # Each never saw the fold of its position.
    adjusted: dict[int, list[Booster]]  # The same, for the years that have their own.

    @classmethod
    def load(cls, run: Run) -> "StateClassifier | None":
        """None when the classifier's stage was skipped or failed."""
        fitted = run.db.value("select count(*) from state_classifier")
        stored = ModelShelf(run, "classifier").previous() if fitted else None
        if stored is None:
            return None
        about = stored["about"]
        adjusted = {
            wave["year"]: restored(wave["models"])
            for wave in stored["later_waves"]
            if wave["adjustment"]
        }
        described = {key: about[key] for key in ("model_id", "label_source", "classes", "features")}
        return cls(**described, models=restored(stored["models"]), adjusted=adjusted)

    def by_model(self, years: Integers) -> Iterator[tuple[Flags, list[Booster]]]:
        """Shares out rows of these years among the models that judge them."""
        shares = [(years == year, models) for year, models in self.adjusted.items()]
        shares.append((~np.isin(years, list(self.adjusted)), self.models))
        return ((rows, models) for rows, models in shares if rows.any())

    def probabilities(self, rows: Floats, folds: Integers, years: Integers) -> Floats:
        predicted = np.empty((len(rows), len(self.classes)), dtype=np.float32)
        for own, models in self.by_model(years):
            predicted[own] = out_of_fold(models, rows[own], folds[own], len(self.classes))
        return predicted


def restored(stored: list[bytes]) -> list[Booster]:
    return [classifier.from_bytes(model) for model in stored]


def out_of_fold(models: list[Booster], rows: Floats, folds: Integers, classes: int) -> Floats:
    """Rows x classes, each row by the model that never saw its household."""
    predicted = np.empty((len(rows), classes), dtype=np.float32)
    for fold in np.unique(folds):
        predicted[folds == fold] = classifier.probabilities(models[fold], rows[folds == fold])
    return predicted
