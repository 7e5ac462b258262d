"""Reads a file that is named on the command line, and changes nothing."""

from pathlib import Path

from povwatch.errors import UsageError
from povwatch.intake.formats import check_size
from povwatch.intake.names import readable
from povwatch.intake.reading import read_file
from povwatch.intake.receipt import reading_lines
from povwatch.messages import Translator
from povwatch.settings import Settings
from povwatch.settings.intake import IntakeSettings
from povwatch.workspace import Workspace


def trial_lines(file: Path, workspace: Workspace, settings: Settings) -> list[str]:
    """Reads the file as `run` would, were it in the inbox under the same year's folder."""
    data, path = bytes_of(file, settings.intake), file.absolute()
    inside = path.is_relative_to(workspace.inbox)
    origin = path.relative_to(workspace.inbox) if inside else Path(path.parent.name, path.name)
    reading = read_file(data, readable(origin.as_posix()), settings)
    heading = Translator(settings.language)("intake.check.file", name=readable(file.name))
    return [heading, *reading_lines(reading, settings)]


def bytes_of(file: Path, limits: IntakeSettings) -> bytes:
    try:
        check_size(file.stat().st_size, limits)
        return file.read_bytes()
    except OSError as error:
        name = readable(str(file))
        raise UsageError("intake.check.unopened", name=name, detail=error.strerror) from None
