"""Texts in which secrets, placeholders and escapes collide."""

from hypothesis import strategies as st

PIECES = [
    *("jo@example.com", "4111111111111111", "+44 20 7946 0958", "123-45-6789", "203.0.113.7", "612 345 678"),
    *("Project Bluefin", "Bluefin", "проект «Сокол»", "Globex", "Glo", "bex", "Mr. ", "Okafor", "password: ", "call "),
    *("[EMAIL_1]", "EMAIL_1", "[term 1]", "TERM\\_1", "%5BTERM_1%5D", "[LITERAL_1]", "[REDACTED]", "TERM", "_1", "1"),
    *(" ", " ", "\n", "[", "]", "\\", "\\[", "\\]", '"', ".com", "%40", "\u200b", "&amp;", "-"),
]
TEXTS = st.lists(st.sampled_from(PIECES) | st.text(max_size=3), max_size=12).map("".join)
