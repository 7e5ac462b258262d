"""Why a file cannot be taken."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import NamedTuple

from povwatch.errors import PovwatchError
from povwatch.messages import Translator


class Remark(NamedTuple):
    """A line of a receipt or a refusal, worded where it is shown."""

    key: str
    values: dict[str, object]

    def render(self, say: Translator) -> str:
        values = {
            name: value.render(say) if isinstance(value, Remark) else value
            for name, value in self.values.items()
        }
        return say(f"intake.{self.key}", **values)


def remark(key: str, /, **values: object) -> Remark:
    return Remark(key, values)


class Refused(PovwatchError):
    """The cause quotes no cell and may be logged. The evidence is for owner-only files."""

    def __init__(self, cause: str, /, evidence: Sequence[Remark] = (), **values: object) -> None:
        super().__init__(f"intake.refused.{cause}", **values)
        self.cause = cause
        self.evidence = list(evidence)
        self.sheet = ""

    def render(self, say: Translator) -> str:
        cause = super().render(say)
        return say("intake.in_sheet", sheet=self.sheet, text=cause) if self.sheet else cause

    def explain(self, say: Translator, name: str) -> str:
        lines = [say("intake.about", name=name, text=self.render(say))]
        return "\n".join(lines + [f"  {line.render(say)}" for line in self.evidence])


@contextmanager
def refusing_damage() -> Iterator[None]:
    """Readers fail on damaged files in more ways than they document."""
    from polars.exceptions import PanicException

    try:
        yield
    except Refused:
        raise
    except MemoryError:
        raise Refused("memory") from None
    except (Exception, PanicException) as error:
        said = f"{type(error).__name__}: {error}"[:300]
        raise Refused("damaged", [remark("reader_said", text=said)]) from error
