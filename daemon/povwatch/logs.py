"""Log lines. They never hold names, ID numbers or cell contents."""

import logging
import sys

log = logging.getLogger("povwatch")


def configure_logs() -> None:
    """Plain lines on standard error; a terminal has progress bars instead of routine lines."""
    handler = logging.StreamHandler()
    handler.setFormatter(logging.Formatter("%(asctime)s %(levelname)s %(message)s"))
    log.handlers = [handler]
    log.setLevel(logging.WARNING if sys.stderr.isatty() else logging.INFO)
