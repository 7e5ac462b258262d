"""The indicators' weights as whole numbers, so that a score on the cut-off is exactly on it."""

from math import gcd, lcm

from povwatch.errors import UsageError
from povwatch.settings import Settings

# A 64-bit pattern holds a sign, poverty as a whole, and the indicators.
MOST_INDICATORS = 62
# Past this, a score and the cut-off could differ by less than `reaches` allows for.
_FINEST_STEP = 10**13


def points(settings: Settings) -> dict[str, int]:
    weights = {name: each.weight for name, each in settings.deprivations.items()}
    scale = lcm(*(weight.denominator for weight in weights.values()))
    common = gcd(*(int(weight * scale) for weight in weights.values()))
    return {name: int(weight * scale) // common for name, weight in weights.items()}


def check_measure(settings: Settings) -> None:
    """Refuses settings that are each valid, yet cannot be measured together."""
    if len(settings.deprivations) > MOST_INDICATORS:
        raise UsageError("measure.too_many", most=MOST_INDICATORS)
    if "multidimensional" in settings.deprivations:
        raise UsageError("staging.reserved", key="deprivations.multidimensional")
    if sum(points(settings).values()) * settings.measure.k.denominator > _FINEST_STEP:
        raise UsageError("measure.too_fine")
    has_members = any(field.level == "person" for field in settings.fields.values())
    has_size = has_members or "size" in {*settings.fields, *settings.features}
    if settings.measure.unit == "people" and not has_size:
        raise UsageError("measure.no_size")
