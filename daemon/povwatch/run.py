"""What a stage is given to work with."""

from dataclasses import dataclass, field
from datetime import date
from typing import Any

from povwatch.database import Database
from povwatch.logs import log
from povwatch.messages import Translator
from povwatch.settings import Settings
from povwatch.workspace import Workspace


@dataclass(frozen=True)
class Problem:
    """Something for the officer. It reaches logs and mail, so it quotes no cell."""

    kind: str
    subject: str
    message: str
    needs_person: bool = True


@dataclass
class Run:
    workspace: Workspace
    settings: Settings
    db: Database
    today: date
    problems: list[Problem] = field(default_factory=list)
    details: dict[str, Any] = field(default_factory=dict)
    """Plain JSON values for `status`, by topic."""

    @property
    def say(self) -> Translator:
        return Translator(self.settings.language)

    @property
    def ok(self) -> bool:
        return not any(problem.needs_person for problem in self.problems)

    def problem(self, kind: str, subject: str, message: str, needs_person: bool = True) -> None:
        """Tells the officer. Without `needs_person` the exit status stays 0.

        A stage's problems stand until that stage runs again.
        """
        log.warning("%s", message)
        self.problems.append(Problem(kind, subject, message, needs_person))
