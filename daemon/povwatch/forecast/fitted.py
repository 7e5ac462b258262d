"""All that scoring needs, in the form in which it is kept between runs."""

import hashlib
from dataclasses import asdict, dataclass, field
from typing import Any

import numpy as np

from povwatch.digests import digest
from povwatch.methods.arrays import Floats, Integers
from povwatch.methods.blend import Blend
from povwatch.methods.forecaster import Parts
from povwatch.methods.histories import Examples, Histories
from povwatch.methods.income_outlook import IncomeOutlook
from povwatch.methods.linear import Scale
from povwatch.methods.trust import Verdict
from povwatch.models import Model
from povwatch.resources import code_version


@dataclass
class Fitted:
    verdict: Verdict
    blend: Blend
    parts: Parts | None = None
    area_variance: float = 0.0
    network: dict[str, Any] | None = None
    # These two are set from the first scoring, and then stand through small corrections.
    cuts: dict[str, tuple[float, str]] = field(default_factory=dict)
    """For each band but the lowest, the risk and household number of its last member."""
    usual: dict[str, Floats] = field(default_factory=dict)
    """An ordinary eligible household's `values` and their `contributions`."""

    def predict(self, histories: Histories) -> tuple[Floats, Integers]:
        """Each household's risk and next grade."""
        if self.parts is None:
            return self.blend.risk(np.zeros((len(histories), 3)), histories), histories.grade
        margins, grades = self.parts.predict(histories)
        return self.blend.risk(margins, histories), grades

    @classmethod
    def restore(cls, stored: Model) -> "Fitted":
        restored: Model = {
            "verdict": Verdict(*stored["verdict"]),
            "blend": Blend(**stored["blend"]),
            "parts": stored["parts"] and _restore_parts(stored["parts"]),
        }
        return cls(**stored | restored)


class PartsCache:
    """Parts by a digest of what they learned from, so a new wave costs one fit, not five."""

    def __init__(self, earlier: Model, directions: Integers) -> None:
        self._earlier, self._directions = earlier, directions
        self.used: Model = {}

    def fit(self, examples: Examples) -> Parts:
        arrays = [*vars(examples.histories).values(), *list(vars(examples).values())[1:]]
        key = digest(code_version(), [_checksum(array) for array in (self._directions, *arrays)])
        stored = self._earlier.get(key)
        parts = _restore_parts(stored) if stored else Parts.fit(examples, self._directions)
        self.used[key] = asdict(parts)
        return parts


def _checksum(array: Any) -> str:
    return hashlib.sha256(np.ascontiguousarray(array).data).hexdigest()


def _restore_parts(stored: Model) -> Parts:
    nested: Model = {
        "scale": Scale(**stored["scale"]),
        "outlook": IncomeOutlook(**stored["outlook"]),
    }
    return Parts(**stored | nested)
