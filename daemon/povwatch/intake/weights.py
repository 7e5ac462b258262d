"""Each deprivation's share of the score, as `check` prints it."""

from fractions import Fraction

from povwatch.messages import Translator
from povwatch.settings import Settings


def weight_lines(settings: Settings) -> list[str]:
    say = Translator(settings.language)
    total = sum((entry.weight for entry in settings.deprivations.values()), Fraction(0))
    dimensions: dict[str, dict[str, Fraction]] = {}
    for name, entry in settings.deprivations.items():
        dimensions.setdefault(entry.dimension, {})[name] = entry.weight / total

    def line(share: Fraction, text: str) -> str:
        return f"{float(share):8.1%} {share!s:>7}  {text}"

    lines = [say("intake.check.weights", k=settings.measure.k)] * bool(dimensions)
    for dimension, shares in dimensions.items():
        lines.append(line(sum(shares.values(), Fraction(0)), settings.label(dimension)))
        for name, share in shares.items():
            label = settings.label(name)
            named = name if label == name.replace("_", " ") else f"{label} ({name})"
            lines.append(line(share, f"  {named}"))
    return lines
