import codecs

import pytest
from hypothesis import given
from hypothesis import strategies as st

from briefroom.text.encoding import decode, encode_like

SAVED = {
    "german": ("Müller zahlt 5 € für Größe", "cp1252"),
    "one accent": ("café", "cp1252"),
    "curly quotes": ("It’s “fine” – £5", "cp1252"),
    "western names": ("Nestlé; São Paulo; Ørsted; Telefónica; Münchener Rück", "cp1252"),
    "polish": ("Spółka zwiększyła sprzedaż w Łodzi, a zarząd się cieszy", "cp1250"),
    "czech": ("Společnost zvýšila tržby a přijala dalších pět lidí", "cp1250"),
    "turkish": ("Şirket satışlarını artırdığını açıkladı", "cp1254"),
    "old mac": ("Société Générale a déjà payé à Genève", "mac-roman"),
    "russian": ("Выручка выросла", "cp1251"),
    "russian on unix": ("Выручка компании выросла на десять процентов за прошлый год, сообщил директор.", "koi8-r"),
    "japanese": ("当社の売上高は前年に比べて増加しました。今後も新しい製品を開発していきます。", "cp932"),
    "chinese": ("公司今年的收入比去年增长了百分之十，我们将继续开发新的产品和服务。", "gb18030"),
    "utf-16 with no mark": ("Revenue; Выручка\r\n", "utf-16-le"),
    "big-endian with no mark": ("Revenue\r\n", "utf-16-be"),
    "three scripts": ("β 株 ü", "utf-8"),
    "starts like a bitmap": ("BMW\nMünchener Rück\nDräger\n", "cp1252"),
    "starts like a font": ("OTTO\nWürth\n", "utf-8"),
    "an accent after a megabyte": ("a " * 500_000 + "Müller zahlt für Größe", "cp1252"),
    "html that names its charset": ("<meta charset=iso-8859-2>Łódź świeci", "iso8859-2"),
    "html that calls windows latin-1": ("<meta charset=iso-8859-1>It’s Lumière", "cp1252"),
}


@pytest.mark.parametrize(("text", "encoding"), SAVED.values(), ids=SAVED)
def test_text_is_decoded_and_goes_back_as_it_was(text, encoding):
    data = text.encode(encoding)
    assert decode(data) == text
    assert encode_like(text, data) == data


def test_a_declared_charset_is_used_as_a_browser_uses_it():
    assert decode("świeci".encode("iso8859-2"), "ISO-8859-2") == "świeci"
    assert decode("It’s".encode("cp1252"), "ISO-8859-1") == "It’s"


def test_an_ascii_file_can_be_given_any_letter():
    assert encode_like("Выручка é", b"Revenue") == "Выручка é".encode()


@given(st.text(), st.sampled_from(["utf-8", "utf-16-le", "utf-16-be", "utf-32-le"]))
def test_marked_text_comes_back_with_its_mark(text, encoding):
    if not text.startswith(("\0", "\ufeff")):
        data = f"\ufeff{text}".encode(encoding)
        assert decode(data) == text
        assert encode_like(text, data) == data


@given(st.binary(max_size=200), st.sampled_from([b"", b"BM", codecs.BOM_UTF16_LE]))
def test_any_bytes_give_text(data, start):
    assert len(decode(start + data)) <= len(start + data)
