"""What a township's mail and the operator's notice say."""

from functools import cache
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined, select_autoescape

from povwatch.database import Row
from povwatch.mail.message import Attachment, Letter
from povwatch.messages import Translator
from povwatch.resources import TEMPLATES
from povwatch.run import Run
from povwatch.settings.mail import MailSettings
from povwatch.workspace import Workspace

XLSX = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"
LISTED_PROBLEMS = 50


def township_letter(run: Run, mail: MailSettings, kind: str, report: Row) -> Letter:
    say, counts_only = run.say, mail.contents == "counts"
    place = " ".join(filter(None, [report["county"], report["township"]]))
    facts = report | {"place": place or say("mail.no_township")}
    where = {"county": report["county"], "township": report["township"]}
    villages = [] if counts_only else run.db.rows("mail/villages", **where)
    subject = say(f"mail.{kind}.subject", **facts)
    figures = ("new_leads", "open_leads", "overdue_leads", "households")
    return _letter(
        say,
        say("mail.synthetic", subject=subject) if run.settings.synthetic else subject,
        paragraphs=[say(f"mail.{kind}.opening" if report["open_leads"] else "mail.none", **facts)],
        figures=[(say(f"mail.figure.{name}"), f"{report[name]:,}") for name in figures],
        villages=[(row["village"], say("mail.village", **row)) for row in villages],
        closing=[say(f"mail.contents.{mail.contents}"), say("mail.meaning")],
        attachments=() if counts_only else _attachments(run, mail, report),
    )


def notice_letter(workspace: Workspace, say: Translator, problems: list[str]) -> Letter:
    unlisted = len(problems) - LISTED_PROBLEMS
    more = [say("mail.notice.more", count=unlisted)] if unlisted > 0 else []
    return _letter(
        say,
        say("mail.notice.subject", count=len(problems), name=workspace.root.name),
        paragraphs=[*problems[:LISTED_PROBLEMS], *more],
        closing=[say("mail.notice.closing", path=workspace.root)],
    )


def trial_letter(say: Translator) -> Letter:
    return _letter(say, say("mail.test.subject"), paragraphs=[say("mail.test.body")])


def _attachments(run: Run, mail: MailSettings, report: Row) -> tuple[Attachment, ...]:
    from povwatch.reports import folders
    from povwatch.reports.workbook import visit_workbook

    folder = run.workspace.out / report["folder"]
    names = mail.contents == "names"
    workbook = visit_workbook(run, report["county"], report["township"], names=names)
    attachments = [
        Attachment("report.html", "text/html", (folder / folders.PAGE).read_bytes()),
        Attachment(folders.WORKBOOK, XLSX, workbook),
    ]
    if names:
        sheets = (folder / folders.SHEETS).read_bytes()
        attachments.append(Attachment(folders.SHEETS, "text/html", sheets))
    return tuple(attachments)


def _letter(
    say: Translator, subject: str, attachments: tuple[Attachment, ...] = (), **parts: Any
) -> Letter:
    context = {"say": say, "subject": subject, "figures": [], "villages": [], "closing": []} | parts
    text, html = (_templates().get_template(f"letter.{form}.j2") for form in ("txt", "html"))
    return Letter(subject, text.render(context), html.render(context), attachments)


@cache
def _templates() -> Environment:
    return Environment(
        loader=FileSystemLoader(TEMPLATES / "mail"),
        autoescape=select_autoescape(["html.j2"]),
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
