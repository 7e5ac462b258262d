"""`[mail]`: where reports are sent."""

import re
from email.headerregistry import Address
from typing import Annotated, Any, Literal, Self

from pydantic import AfterValidator, BeforeValidator, Field, field_validator, model_validator

from povwatch.settings.base import Section

PORTS = {"starttls": 587, "tls": 465, "none": 25}
_WORD = r"[A-Za-z0-9!#$%&'*+/=^_`{|}~-]+"
_ADDRESS = re.compile(rf"{_WORD}(\.{_WORD})*@[A-Za-z0-9-]+(\.[A-Za-z0-9-]+)*")


def checked_address(text: str) -> str:
    if not _ADDRESS.fullmatch(text):
        raise ValueError('write each address by itself, in ASCII, as in "north@example.org"')
    return text


def _mailbox(text: str) -> Address:
    named = re.fullmatch(r'"?([^<>"\r\n]*?)"?\s*<(.*)>', text)
    name, address = named.groups() if named else ("", text)
    return Address(name, addr_spec=checked_address(address))


Addresses = Annotated[
    list[Annotated[str, AfterValidator(checked_address)]],
    BeforeValidator(lambda value: [value] if isinstance(value, str) else value),
    AfterValidator(lambda addresses: list(dict.fromkeys(addresses))),
]


class MailSettings(Section):
    host: str = Field(pattern=r"^[\w:-]+(\.[\w:-]+)*\.?$", description="The SMTP server.")
    port: int | None = Field(
        None, ge=1, le=65535, description="Default: 587 for starttls, 465 for tls, 25 for none."
    )
    security: Literal["starttls", "tls", "none"] = Field(
        "starttls",
        description="Both kinds of TLS verify the certificate. Port 465 implies tls.",
    )
    ca_file: str | None = Field(
        None, description="A private authority's PEM certificate, trusted in place of the system's."
    )
    username: str | None = Field(None, description="For the login. Default: the sender's address.")
    password_file: str | None = Field(
        None,
        description="A file that holds the password, unless POVWATCH_SMTP_PASSWORD is set. "
        "Backups leave it out.",
    )
    sender: str = Field(description='An address, or "Name <address>".')
    operator: Addresses = Field([], description="Who is told of each problem, once.")
    townships: dict[str, Addresses] = Field(
        {},
        description='Who gets each report. Write "county/township" where a name is not unique, '
        'and "-" for households with no township, or for data without any. '
        "An empty list means nobody, on purpose.",
    )
    contents: Literal["report", "names", "counts"] = Field(
        "report",
        description="report: the page and a workbook without names. names: the workbook has "
        "names and contacts. counts: totals alone, with nothing attached.",
    )
    hold: bool = Field(False, description="Holds every township's mail until `povwatch release`.")
    remind_every_days: int | None = Field(
        None, ge=1, description="Reminds a township of overdue leads after this long without mail."
    )
    per_minute: float = Field(120, gt=0, description="The most messages sent in a minute.")
    timeout_seconds: float = Field(60, gt=0, description="How long the server may stay silent.")

    @model_validator(mode="before")
    @classmethod
    def _port_465_means_tls(cls, table: Any) -> Any:
        implied = isinstance(table, dict) and table.get("port") == PORTS["tls"]
        return {"security": "tls", **table} if implied else table

    @field_validator("sender")
    @classmethod
    def _is_a_mailbox(cls, sender: str) -> str:
        _mailbox(sender)
        return sender

    @model_validator(mode="after")
    def _no_login_in_clear(self) -> Self:
        if self.security == "none" and (self.username or self.password_file):
            raise ValueError('a login needs security = "starttls" or "tls"')
        return self

    @property
    def mailbox(self) -> Address:
        return _mailbox(self.sender)
