import gzip
import io
import zipfile
from datetime import date
from email.message import EmailMessage

import pytest

from briefroom.models import Document
from briefroom.readers.limits import UnreadableError
from briefroom.readers.reading import parse
from tests.readers.samples import pdf, saved, workbook

TALK = [
    ("Operator", "Welcome, and thank you for waiting."),
    ("Ann Lee", "We had a good quarter. " * 30 + "Our margin was 12%."),
    ("Bo Müller", "Can you say more on prices?"),
    ("Ann Lee", "We raised them by 4%."),
    ("Bo Müller", "Thank you."),
    ("Operator", "That ends the call. You may hang up."),
]
LAYOUTS = {
    "names before the words": "\n\n".join(f"{who}: {said}" for who, said in TALK),
    "names on their own lines": "Call of 5 May\n\n" + "\n\n".join(f"{who}\n{said}" for who, said in TALK),
    "with times": "\n".join(f"{who}   0:{at:02}\n{said}" for at, (who, said) in enumerate(TALK)),
    "subtitles": "WEBVTT\n\n"
    + "".join(f"c{at}\n00:0{at}.000 --> 00:0{at}.900\n<v {who}>{said}</v>\n\n" for at, (who, said) in enumerate(TALK)),
}


def mail(subject="Zahlen für März"):
    message = EmailMessage()
    message["Subject"], message["From"] = subject, "Jörg Roth <j@example.test>"
    message["Date"] = "Tue, 4 Mar 2025 10:00:00 +0100"
    message.set_content("Grüße, and the figures.", charset="latin-1", cte="quoted-printable")
    return message


def place_of(content, words):
    return Document(title="", url="", text=content.text, places=content.places).place_at(content.text.index(words))


def test_an_e_mail_gives_its_headers_its_text_and_each_attachment_with_its_place():
    message = mail()
    message.add_alternative("<p>Grüße.</p><table><tr><td>A<td>B<tr><td>Sales<td>465</table>", subtype="html")
    files = {
        "plan.xlsx": saved(workbook(Costs=[["Rent", 52]])),
        "r.pdf": pdf("Cover", "Orders rose."),
        "x.pdf": b"%PDF-",
    }
    for name, data in files.items():
        message.add_attachment(data, maintype="application", subtype="octet-stream", filename=name)
    message.add_attachment(mail("The earlier one"))
    content = parse(message.as_bytes(), "mail.eml")
    assert (content.title, content.published) == ("Zahlen für März", date(2025, 3, 4))
    assert "From: Jörg Roth <j@example.test>\nDate: 2025-03-04 10:00\n\nGrüße.\n\n| A | B |" in content.text
    assert place_of(content, "Rent 52") == "attachment plan.xlsx, sheet Costs"
    assert place_of(content, "Orders rose") == "attachment r.pdf, page 2"
    assert "## Attachment: x.pdf\n\n(This attachment was not read. It is a damaged PDF.)" in content.text
    assert content.text.endswith("Subject: The earlier one\nFrom: Jörg Roth <j@example.test>\n"
                                 "Date: 2025-03-04 10:00\n\nGrüße, and the figures.")  # fmt: skip


def test_e_mails_within_e_mails_end_with_a_word():
    message = mail()
    for _ in range(8):
        inner, message = message, mail()
        message.add_attachment(inner)
    assert parse(message.as_bytes(), "chain.eml").text.endswith("It lies within too many other files.)")


def test_an_outlook_message_is_read(shared):
    content = parse((shared / "data/wide/email/outlook-welcome.msg").read_bytes(), "welcome.msg")
    assert content.published == date(2010, 3, 28)
    assert content.text.startswith("Subject: Welcome to Microsoft Office Outlook 2003\nFrom:")
    assert "Thank you for using" in content.text


@pytest.mark.parametrize("layout", LAYOUTS)
def test_every_passage_of_a_transcript_says_who_speaks(layout):
    content = parse(LAYOUTS[layout].encode(), "call.txt")
    margin = next(paragraph for paragraph in content.text.split("\n\n") if "12%" in paragraph)
    assert margin.startswith("Ann Lee: ")
    assert len(margin) < 400
    assert place_of(content, "on prices") == "speaker Bo Müller"


def test_a_list_of_actions_is_no_transcript():
    text = "Action: Send the plan.\nOwner: Ann Lee\nDue: Friday\n" * 4
    assert parse(text.encode(), "actions.txt").text == text


def zipped(**files):
    with zipfile.ZipFile(buffer := io.BytesIO(), "w") as archive:
        for name, text in files.items():
            archive.writestr(name, text)
    return buffer.getvalue()


def test_a_packed_report_is_read_and_any_other_archive_is_refused():
    report = "<html><body><p>Sales rose.</p></body></html>"
    assert parse(zipped(**{"a/reports/r.xhtml": report, "a/META-INF/c.xml": ""}), "a.zip").text == "Sales rose."
    assert parse(gzip.compress(report.encode()), "r.html.gz").text == "Sales rose."
    with pytest.raises(UnreadableError, match="Unpack it first"):
        parse(zipped(a="1", b="2"), "files.zip")
    with pytest.raises(UnreadableError, match="zip bomb"):
        parse(gzip.compress(bytes(30_000_000)), "bomb.txt.gz")
