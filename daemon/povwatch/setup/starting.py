"""Writes a workspace's first settings, commented in its language."""

import json
from pathlib import Path

from povwatch.errors import UsageError
from povwatch.files import write_atomically
from povwatch.messages import Translator
from povwatch.settings import Settings, parse_settings
from povwatch.setup.answers import Answers, is_amount, sets_lines_yearly, with_shipped_lines
from povwatch.workspace import Workspace


def profile_settings(profile: str | None) -> Settings:
    return parse_settings("" if profile is None else f"profile = {json.dumps(profile)}")


def check_can_start(
    workspace: Workspace, shipped: Settings, sample: Path | None, answers: Answers
) -> None:
    given = [line for line in (answers.poverty, answers.monitoring) if line is not None]
    if workspace.settings_file.exists():
        raise UsageError("setup.exists", path=workspace.settings_file)
    if sample and (shipped.profile or given):
        raise UsageError("setup.from_alone")
    if not all(map(is_amount, given)):
        raise UsageError("setup.bad_line")


def start_workspace(
    workspace: Workspace, shipped: Settings, sample: Path | None, answers: Answers, say: Translator
) -> str:
    """Writes the settings and makes the inbox. Returns what to do next."""
    yearly = sets_lines_yearly(shipped.lines)
    if yearly:
        answers = with_shipped_lines(answers, shipped.lines)
    if sample:
        from povwatch.intake.draft import draft_settings

        text = draft_settings(sample, say.language)
    else:
        text = _settings_text(shipped, answers, say)
    inbox = workspace.inbox / str(answers.year or "")
    inbox.mkdir(parents=True, exist_ok=True)
    write_atomically(workspace.settings_file, text)

    steps = [say("setup.written", path=workspace.settings_file)]
    if yearly and answers.poverty and answers.monitoring:
        steps.append(say("setup.lines_are", **answers._asdict()))
    elif yearly:
        steps.append(say("setup.lines_lacking"))
    elif not shipped.profile:
        steps.append(say("setup.review_draft" if sample else "setup.name_columns"))
    if yearly and not answers.year:
        inbox /= say("setup.year_folder")
    return "\n".join([*steps, say("setup.next", inbox=inbox)])


def _settings_text(shipped: Settings, answers: Answers, say: Translator) -> str:
    profile = say("setup.file.profile", name=shipped.profile) if shipped.profile else ""
    own = "own_headers" if sets_lines_yearly(shipped.lines) else "own_columns"
    parts = [
        profile + say("setup.file.language", language=say.language),
        _lines_text(shipped, answers, say),
        say.template(f"setup.file.{own if shipped.profile else 'without_profile'}"),
        say.template("setup.file.optional"),
    ]
    return "\n".join(parts)


def _lines_text(shipped: Settings, answers: Answers, say: Translator) -> str:
    year, poverty, monitoring = answers
    if poverty and monitoring and monitoring < poverty:
        raise UsageError("setup.lines_inverted", poverty=poverty, monitoring=monitoring)
    if sets_lines_yearly(shipped.lines):
        if year is None and (poverty or monitoring):
            raise UsageError("setup.line_needs_year")
        entries = [
            f"[lines.{name}]\n{year} = {_plain(line)}"
            if line
            else f"# [lines.{name}]\n# {year or 2023} = {example}"
            for name, line, example in (
                ("poverty", poverty, 4000),
                ("monitoring", monitoring, 7300),
            )
        ]
        return say("setup.file.yearly_lines", poverty=entries[0], monitoring=entries[1])
    relative = "# " * bool(shipped.profile) + "poverty = { median_share = 0.6 }"
    entries = [
        f"{name} = {f'{{ {year} = {_plain(line)} }}' if year else _plain(line)}" if line else unset
        for name, line, unset in (
            ("poverty", poverty, relative),
            ("monitoring", monitoring, "# monitoring = { 2022 = 6600, 2023 = 7300 }"),
        )
    ]
    return say("setup.file.lines", poverty=entries[0], monitoring=entries[1])


def _plain(amount: float) -> str:
    return repr(float(amount)).removesuffix(".0")
