"""How a worker's run ended, as its exit status."""

from enum import IntEnum


class Ending(IntEnum):
    """Any other status is a crash. None is 1 or 2, which Python gives for errors of its own."""

    FINE = 0
    NEEDS_PERSON = 10
    FAILED = 11
    STOPPED = 12
    BUSY = 13
    NO_SETTINGS = 14
