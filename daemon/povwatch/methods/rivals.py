"""The models that the forecaster is compared with. All but the networks see one wave only."""

from collections.abc import Callable
from typing import Any

import numpy as np
from sklearn.ensemble import HistGradientBoostingClassifier, RandomForestClassifier
from sklearn.linear_model import LogisticRegression
from sklearn.neighbors import KNeighborsClassifier
from sklearn.svm import SVC
from sklearn.tree import DecisionTreeClassifier
from xgboost import XGBClassifier

from povwatch.methods.arrays import Flags, Floats, Integers
from povwatch.methods.linear import Scale

Maker = Callable[[int], Any]
GRADE_RIVALS: dict[str, Maker] = {
    "svm": lambda seed: SVC(random_state=seed),
    "tree": lambda seed: DecisionTreeClassifier(
        max_leaf_nodes=100, min_samples_leaf=10, random_state=seed
    ),
    "boosted": lambda seed: HistGradientBoostingClassifier(
        max_iter=30, max_leaf_nodes=20, early_stopping=False, random_state=seed
    ),
    "logistic": lambda _: LogisticRegression(max_iter=1_000),
    "cosine": lambda _: KNeighborsClassifier(10, metric="cosine"),
}
CASE_RIVALS: dict[str, Maker] = {
    "logistic": GRADE_RIVALS["logistic"],
    "forest": lambda seed: RandomForestClassifier(min_samples_leaf=5, random_state=seed),
    "xgboost": lambda seed: XGBClassifier(
        n_estimators=100, max_depth=4, learning_rate=0.05, random_state=seed
    ),
}


def predict_grades(
    name: str, known: Floats, grades: Integers, asked: Floats, seed: int
) -> Integers:
    if np.ptp(grades) == 0:
        return np.full(len(asked), grades[0])
    model, scale = _fitted(GRADE_RIVALS[name](seed), known, grades)
    return np.asarray(model.predict(scale(asked)))


def predict_cases(name: str, known: Floats, cases: Flags, asked: Floats, seed: int = 0) -> Floats:
    model, scale = _fitted(CASE_RIVALS[name](seed), known, cases.astype(int))
    return np.asarray(model.predict_proba(scale(asked))[:, 1])


def _fitted(model: Any, known: Floats, labels: Integers) -> tuple[Any, Scale]:
    scale = Scale.fit(known)
    return model.fit(scale(known), labels), scale
