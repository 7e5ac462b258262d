"""The types of each kind, whose numbers and names outlast a refit."""

from dataclasses import asdict
from typing import Any, NamedTuple, TypedDict

import numpy as np

from povwatch.methods import typology
from povwatch.methods.arrays import Flags, Floats, Integers
from povwatch.methods.influence import contrast, traits
from povwatch.settings.pathways import Kind, PathwaySettings

MOST_CASES = 10_000
_SHORTEST_NAME = 2
_TOWARDS = {"stable": 1, "return": -1}  # A name begins with what pulled the way the household went.


class Type(TypedDict):
    cluster: int
    traits: list[list[str]]
    """Its name: pairs of a feature and a word of `pathways.trait`."""
    centre: dict[str, float]
    """Its members' mean coefficients when it was named, by which a refit knows it."""
    medoid: list[float] | None
    """None once it is retired. It is remembered, so that its number never means anything else."""


class Cases(NamedTuple):
    """A sample of one kind: its coefficients, and its features at its start and at its end."""

    alphas: Floats
    start: Floats
    end: Floats


def in_use(types: list[Type]) -> list[Type]:
    return [one for one in types if one["medoid"] is not None]


def clusters_of(alphas: Floats, types: list[Type]) -> Integers:
    """The number of each case's nearest type, of those in use."""
    current = in_use(types)
    nearest = typology.assign(alphas, np.array([one["medoid"] for one in current]))
    return np.array([one["cluster"] for one in current])[nearest]


def refit(
    kind: Kind,
    known: list[Type],
    cases: Cases,
    features: list[str],
    background: Floats,
    settings: PathwaySettings,
) -> dict[str, Any]:
    """One kind's types, with the figures by which they were chosen."""
    types: list[Type] = [{**one, "medoid": None} for one in known]
    points, start, end = cases
    if not len(points):
        return {"types": types, "trials": []}
    found = _find(kind, known, points, features, settings, settings.bootstraps)
    medoids = points[found.medoids]
    groups, centres = _gather(points, medoids)
    nameable = [one for one in types if all(name in features for name, _ in one["traits"])]
    continued = typology.match(centres, _centres(nameable, features))
    is_flag = [
        bool(np.isin(values, (0, 1)).all()) for values in np.nan_to_num(np.vstack([start, end])).T
    ]
    new: list[Type] = []
    for medoid, members, centre, old in zip(medoids, groups, centres, continued, strict=True):
        if old >= 0:
            nameable[old]["medoid"] = medoid.tolist()
            continue
        before = (
            contrast(medoid, points, start, background) if kind == "initial" else start[members]
        )
        marks = traits(medoid, points[members], end[members] - before)
        marks.sort(key=lambda mark: medoid[mark[0]] * _TOWARDS.get(kind, 0) < 0)
        new.append(
            Type(
                cluster=len(types) + len(new) + 1,
                traits=[[features[at], _word(kind, way, is_flag[at])] for at, way in marks],
                centre=dict(zip(features, centre.tolist(), strict=True)),
                medoid=medoid.tolist(),
            )
        )
    _shorten_names(new, in_use(types))
    return {
        "types": types + new,
        "trials": [asdict(trial) for trial in found.trials],
        "silhouette": found.silhouette,
        "stability": found.stability,
    }


def still_fit(
    kind: Kind, known: list[Type], points: Floats, features: list[str], settings: PathwaySettings
) -> bool:
    """Whether a refit on these coefficients would neither add a type nor retire one."""
    current = in_use(known)
    found = _find(kind, known, points, features, settings, bootstraps=0)
    _, centres = _gather(points, points[found.medoids])
    continued = typology.match(centres, _centres(current, features))
    return sorted(continued) == list(range(len(current)))


def _find(
    kind: Kind,
    known: list[Type],
    points: Floats,
    features: list[str],
    settings: PathwaySettings,
    bootstraps: int,
) -> typology.Typology:
    return typology.find_types(
        points,
        range(2, settings.most_types + 1),
        k=settings.types.get(kind),
        known=_centres(in_use(known), features),
        sample_size=settings.sample_size,
        bootstraps=bootstraps,
    )


def _gather(points: Floats, medoids: Floats) -> tuple[list[Flags], Floats]:
    """Each medoid's members, and their mean."""
    nearest = typology.assign(points, medoids)
    groups = [nearest == position for position in range(len(medoids))]
    return groups, np.array([points[members].mean(axis=0) for members in groups])


def _centres(types: list[Type], features: list[str]) -> Floats:
    return np.array([[one["centre"].get(name, 0) for name in features] for one in types])


def _word(kind: Kind, direction: int, is_flag: bool) -> str:
    if kind == "initial":
        words = ("no", "unknown", "yes") if is_flag else ("low", "unknown", "high")
    else:
        words = ("now_no", "unknown", "now_yes") if is_flag else ("down", "unknown", "up")
    return words[direction + 1]


def _shorten_names(new: list[Type], named: list[Type]) -> None:
    """Keeps only as many traits as tell a new type from the others."""
    others = [one["traits"] for one in (*new, *named)]
    for position, one in enumerate(new):
        rivals = others[:position] + others[position + 1 :]
        length = _SHORTEST_NAME
        while length < len(one["traits"]) and any(
            sorted(rival[:length]) == sorted(one["traits"][:length]) for rival in rivals
        ):
            length += 1
        one["traits"] = one["traits"][:length]
