"""One repeat of the MMTS paper's comparison: four methods, trained on 30% of each group."""

import numpy as np

from povwatch.methods.arrays import Flags, Floats
from povwatch.methods.fixed_effects import fixed_effects_scores
from povwatch.methods.grade_network import fit_grade_network
from povwatch.methods.mmts import Detector, Panel, PublishedRule, candidates
from povwatch.methods.mmts_validation import cronbach_alpha, richest_share
from povwatch.methods.youden import rates, stratified_split, youden_threshold

TRAINING_SHARE = 0.3
METHODS = ("default", "published", "fixed_effects", "lstm")


def trial(method: str, panel: Panel, outcomes: Floats, poor: Flags, seed: int) -> dict[str, float]:
    """Held-out scores. `outcomes` is (households, waves), 1 for abnormal; the last wave is judged.

    Every method gets the same split from the same seed.
    """
    abnormal = outcomes[:, -1] == 1
    training = stratified_split(abnormal, TRAINING_SHARE, seed)
    if not candidates(panel[training]).any():
        return {}
    scores, kept = _fit(method, panel, outcomes, training, seed)
    flagged = scores > youden_threshold(abnormal[training], scores[training])
    testing, without_middle = ~training, ~training & (poor | ~abnormal)
    found = rates(abnormal[testing], flagged[testing]) | {
        "g_means_poor": rates(abnormal[without_middle], flagged[without_middle])["g_means"],
        "richest_share": richest_share(flagged[testing], panel.income[testing]),
    }
    if kept is not None:
        oriented = panel.values[:, -1, kept] * np.where(panel.better[kept] < 0, -1, 1)
        found |= {"reduction": float(1 - kept.mean()), "alpha": cronbach_alpha(oriented)}
    return found


def _fit(
    method: str, panel: Panel, outcomes: Floats, training: Flags, seed: int
) -> tuple[Floats, Flags | None]:
    """Everybody's score and, if the method screens, the variables that it kept."""
    known, abnormal = panel[training], outcomes[training, -1] == 1
    if method == "default":
        detector = Detector.fit(known, abnormal)
        return detector.shortfalls.distances(panel), detector.kept
    if method == "published":
        rule = PublishedRule.fit(known, abnormal)
        return rule.distances(panel), rule.kept
    if method == "fixed_effects":
        return fixed_effects_scores(panel.values.astype(np.float64), outcomes, training), None
    network = fit_grade_network(
        known.values,
        abnormal.astype(np.int64),
        classes=2,
        decompose=False,
        bidirectional=False,
        seed=seed,
    )
    return network.probabilities(panel.values)[:, 1], None
