"""E-mail, as .eml or as Outlook's .msg, with its attachments."""

import email
import email.policy
import mimetypes
from collections.abc import Callable, Iterator
from datetime import datetime
from email.message import EmailMessage
from typing import Any, NamedTuple

from briefroom.models import Place
from briefroom.readers.content import Content, clean
from briefroom.readers.html import read_html
from briefroom.readers.limits import UnreadableError
from briefroom.readers.worker_main import report_progress
from briefroom.text.encoding import decode

MOST_ATTACHMENTS = 50
# A smaller picture is a logo in a signature.
_SMALL_PICTURE_BYTES = 30_000
_SIGNATURES = ("application/pkcs7-signature", "application/x-pkcs7-signature", "application/pgp-signature")
_ENCRYPTED = ("multipart/encrypted", "application/pkcs7-mime", "application/x-pkcs7-mime")

# Reads an attachment from its bytes and its name.
Parser = Callable[[bytes, str], Content]


class _Attachment(NamedTuple):
    name: str
    content_type: str
    data: bytes | None


class _Mail(NamedTuple):
    headers: dict[str, str]
    sent: datetime | None
    body: str
    attachments: list[_Attachment]


def read_eml(data: bytes, parse: Parser) -> Content:
    message = email.message_from_bytes(data.lstrip(b"\xef\xbb\xbf\r\n"), policy=email.policy.default)
    if message.get_content_type() in _ENCRYPTED:
        raise UnreadableError("is an encrypted e-mail. Open it in your mail program and save its text.")
    headers = {name: str(message.get(name, "")) for name in ("Subject", "From", "To", "Cc")}
    parts = list(_leaves(message))
    bodies = [part for part in parts if _is_body(part)]
    attachments = [_attachment(part) for part in parts if not _is_body(part)]
    body = "\n\n".join(_body_text(_decoded(part), part.get_content_subtype() == "html") for part in bodies)
    return _content(_Mail(headers, getattr(message.get("Date"), "datetime", None), body, attachments), parse)


def read_msg(data: bytes, parse: Parser) -> Content:
    from oxmsg import Message

    message = Message.load(data)
    recipients = ", ".join(f"{one.name} <{one.email_address}>".removesuffix(" <>") for one in message.recipients)
    headers = {"Subject": message.subject, "From": message.sender or "", "To": recipients}
    body = _body_text(message.html_body or "", is_html=True) or _body_text(message.body or "", is_html=False)
    attachments = [
        _Attachment(one.file_name or "with no name", one.mime_type or "", one.file_bytes) for one in message.attachments
    ]
    return _content(_Mail(headers, message.sent_date, body, attachments), parse)


def _leaves(part: Any) -> Iterator[EmailMessage]:
    """Of alternatives only the richest, since only HTML keeps a table's cells apart. A forwarded message is a leaf."""
    if part.get_content_maintype() != "multipart":
        yield part
        return
    children = list(part.iter_parts())
    if part.get_content_subtype() == "alternative":
        children = [child for child in children if child.get_content_type() != "text/calendar"][-1:]
    for child in children:
        yield from _leaves(child)


def _is_body(part: EmailMessage) -> bool:
    is_text = part.get_content_type() in ("text/plain", "text/html")
    return is_text and not part.is_attachment() and not part.get_filename()


def _decoded(part: Any) -> str:
    data = part.get_payload(decode=True) or b""
    try:
        return str(data.decode(part.get_content_charset() or "utf-8"))
    except (LookupError, UnicodeError):  # Mail programs often name no charset, or the wrong one.
        return decode(data)


def _attachment(part: Any) -> _Attachment:
    content_type = part.get_content_type()
    data = part.get_payload(0).as_bytes() if part.is_multipart() else part.get_payload(decode=True)
    name = part.get_filename() or f"unnamed{mimetypes.guess_extension(content_type) or ''}"
    return _Attachment(name, content_type, data)


def _body_text(text: str, is_html: bool) -> str:
    try:
        return read_html(clean(text), whole=True).text if is_html else clean(text).strip()
    except UnreadableError:
        return ""


def _content(mail: _Mail, parse: Parser) -> Content:
    headers = mail.headers | {"Date": f"{mail.sent:%Y-%m-%d %H:%M}" if mail.sent else ""}
    opening = "\n".join(f"{name}: {' '.join(clean(value).split())}" for name, value in headers.items() if value)
    text, places = f"{opening}\n\n{mail.body}".strip(), []
    attachments = [one for one in mail.attachments if not _is_decoration(one)]
    for attachment in attachments[:MOST_ATTACHMENTS]:
        name = " ".join(clean(attachment.name).split())[:100]
        report_progress(f"attachment {name}")
        content, heading = _read_attachment(attachment, parse), f"\n\n## Attachment: {name}\n\n"
        places.append(Place(offset=len(text) + 2, label=f"attachment {name}"))
        start = len(text) + len(heading)
        places += [Place(offset=start + one.offset, label=f"attachment {name}, {one.label}") for one in content.places]
        text += heading + content.text
    if left := attachments[MOST_ATTACHMENTS:]:
        text += f"\n\n({len(left)} more attachments were not read. The limit is {MOST_ATTACHMENTS}.)"
    return Content(text, headers["Subject"], mail.sent.date() if mail.sent else None, places)


def _is_decoration(attachment: _Attachment) -> bool:
    is_logo = attachment.content_type.startswith("image/") and len(attachment.data or b"") < _SMALL_PICTURE_BYTES
    return is_logo or attachment.content_type in _SIGNATURES


def _read_attachment(attachment: _Attachment, parse: Parser) -> Content:
    try:
        if attachment.data is None:
            raise UnreadableError("is an Outlook item or a link. Save it as a file of its own.")
        return parse(attachment.data, attachment.name)
    except UnreadableError as error:
        return Content(f"(This attachment was not read. It {error})")
