"""Errors that a user is meant to read. Each holds a message key, and is worded where shown."""

from povwatch.messages import Translator


class PovwatchError(Exception):
    """Something needs a person."""

    exit_status = 1

    def __init__(self, key: str, /, **values: object) -> None:
        super().__init__(key)
        self.key = key
        self.values = values

    def render(self, say: Translator) -> str:
        return say(self.key, **self.values)

    def __str__(self) -> str:
        return self.render(Translator("en"))


class UsageError(PovwatchError):
    """Bad usage or bad settings."""

    exit_status = 2


class Skipped(PovwatchError):
    """A stage has too little data to run. That is a result, not a fault."""

    exit_status = 0
