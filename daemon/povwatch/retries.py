"""How long to leave something alone after it failed."""

FIRST_WAIT = 15
LONGEST_WAIT = 3600


def back_off(failures: int) -> float:
    """Seconds. One failure may be chance, so the wait starts at the second, and then doubles."""
    return 0 if failures < 2 else min(FIRST_WAIT << min(failures - 2, 16), LONGEST_WAIT)
