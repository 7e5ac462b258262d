"""Log lines. They never hold names, ID numbers or cell contents."""

import json
import logging
import os
import sys
from contextlib import suppress
from datetime import datetime

LOG_FORMAT_VARIABLE = "POVWATCH_LOG_FORMAT"

log = logging.getLogger("povwatch")


def event(name: str, **fields: object) -> None:
    """A routine line that a program can pick out by its name."""
    pairs = [f"{key}={value}" for key, value in fields.items()]
    log.info("%s", " ".join([name, *pairs]), extra={"fields": {"event": name, **fields}})


class _JsonLines(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        time = datetime.fromtimestamp(record.created).astimezone()
        line = {
            "time": time.isoformat(timespec="milliseconds"),
            "level": record.levelname.lower(),
            "message": record.getMessage(),
            **getattr(record, "fields", {}),
        }
        return json.dumps(line, ensure_ascii=False, default=str)


class _StandardError(logging.Handler):
    """Looks the stream up each time: a progress bar swaps it, to print lines above itself."""

    def emit(self, record: logging.LogRecord) -> None:
        with suppress(OSError):
            print(self.format(record), file=sys.stderr, flush=True)


def configure_logs(routine: bool = False) -> None:
    """Logs to standard error. A terminal has progress bars in place of routine lines."""
    as_json = os.environ.get(LOG_FORMAT_VARIABLE) == "json"
    handler = _StandardError()
    plain = logging.Formatter("%(asctime)s %(levelname)s %(message)s")
    handler.setFormatter(_JsonLines() if as_json else plain)
    log.handlers = [handler]
    log.setLevel(logging.WARNING if sys.stderr.isatty() and not routine else logging.INFO)
