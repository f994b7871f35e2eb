import codecs

import pytest
from hypothesis import given
from hypothesis import strategies as st

from briefroom.readers.encoding import decode


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("Müller zahlt 5 € für Größe", "cp1252"),
        ("café", "cp1252"),
        ("It’s “fine” – £5", "cp1252"),
        ("Nestlé; São Paulo; Ørsted; Telefónica; Münchener Rück", "cp1252"),
        ("Spółka zwiększyła sprzedaż w Łodzi, a zarząd się cieszy", "cp1250"),
        ("Společnost zvýšila tržby a přijala dalších pět lidí", "cp1250"),
        ("Spółka zwiększyła sprzedaż, a zarząd świętuje część zysków", "iso8859-2"),
        ("Şirket satışlarını artırdığını açıkladı", "cp1254"),
        ("Société Générale a déjà payé à Genève", "mac-roman"),
        ("Müller zahlt für Größe und Qualität", "cp850"),
        ("Выручка выросла", "cp1251"),
        ("Выручка компании выросла на десять процентов за прошлый год, сообщил директор.", "koi8-r"),
        ("当社の売上高は前年に比べて増加しました。今後も新しい製品を開発していきます。", "cp932"),
        ("公司今年的收入比去年增长了百分之十，我们将继续开发新的产品和服务。", "gb18030"),
        ("Revenue; Выручка\r\n", "utf-16-le"),
        ("Revenue\r\n", "utf-16-be"),
        ("β 株 ü", "utf-8"),
    ],
)
def test_text_with_no_label_is_decoded(text, encoding):
    assert decode(text.encode(encoding))[0] == text


def test_the_bytes_outrank_a_wrong_label():
    assert decode("Größe".encode("cp1252"), "utf-8") == ("Größe", "cp1252")
    assert decode("Größe".encode(), "iso-8859-1") == ("Größe", "utf-8")
    assert decode("Łódź".encode("iso8859-2"), "ISO-8859-2")[0] == "Łódź"


def test_one_stray_byte_does_not_spoil_utf8():
    assert decode("Größe, Maße, Füße ".encode() + b"\xff")[0].startswith("Größe, Maße")


@given(st.text(), st.sampled_from(["utf-8-sig", "utf-16", "utf-32"]))
def test_marked_text_comes_back(text, encoding):
    if not text.startswith("\0"):
        assert decode(text.encode(encoding))[0] == text


@given(st.binary(max_size=200), st.sampled_from(["", "hex", "rot13", "utf-7", "nonsense", "shift_jis"]))
def test_any_bytes_give_text_and_a_real_codec(data, label):
    text, encoding = decode(data, label)
    assert len(text) <= len(data)
    assert codecs.lookup(encoding)
