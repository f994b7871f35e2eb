"""E-mail addresses, keys and passwords."""

import re
from collections.abc import Iterator

from briefroom.privacy.findings import Detection
from briefroom.text.patterns import lazy

_AT, _DOT = r"(?:@| ?[\[(]at[\])] ?)", r"(?:\.| ?[\[(]dot[\])] ?)"
_DOMAIN = lazy(rf"{_AT}(?:[^\W_][\w-]{{0,62}}+{_DOT}){{1,8}}(?!(?:png|jpe?g|gif|svg|webp)\b)[^\W\d_]{{2,24}}")
_MAILBOX_BACKWARDS = lazy(r"[\w.%+'-]{0,127}[^\W_]")

_ISSUED_KEYS = (
    r"(?:sk|rk)[-_](?![a-z]{1,15}(?:-[a-z0-9]{1,15}){2,30}(?![\w-]))[A-Za-z0-9_-]{20,}",
    r"tvly-[A-Za-z0-9_-]{12,}",
    r"hf_[A-Za-z0-9]{20,}",
    r"gh[pousr]_[A-Za-z0-9]{20,}",
    r"github_pat_\w{20,}",
    r"glpat-[\w-]{16,}",
    r"xox[abprs]-[A-Za-z0-9-]{10,}",
    r"(?:AKIA|ASIA)[A-Z0-9]{16}\b",
    r"AIza[\w-]{30,}",
    r"eyJ[\w-]{8,}+\.[\w-]{8,}+\.[\w-]*",
)
_KEY = lazy(rf"(?<![\w-])(?:{'|'.join(_ISSUED_KEYS)})")
_PRIVATE_KEY = lazy(
    r"-----BEGIN [A-Z ]{0,20}PRIVATE KEY[A-Z ]{0,8}-----(?:\s*+[A-Za-z0-9+/=]{16,}+)*+"
    r"(?:(?:[^-]|-(?!----)){0,8000}+-----END [A-Z ]{1,40}-----)?"
)
_IN_ADDRESS = lazy(r"://[^\s/:@]{0,100}+:(?P<value>[^\s/@]{1,200}+)@")
_BEARER = lazy(r"\b(?:Bearer|Authorization: Basic) (?P<value>(?=[\w.~+/-]{0,40}[\d=])[\w.~+/-]{12,}=*)")
_PASSWORD_WORD = r"pass(?:word|wort|phrase|code|wd)|pwd|kennwort|пароль|mot de passe|contraseña"
_KEY_WORD = r"(?:api|access|secret|private|account)[ _-]?key|(?:access|auth|api|refresh)[ _-]?token|secret|token"
_LABELLED = lazy(
    rf"(?<![^\W_])(?:(?P<password>{_PASSWORD_WORD})|{_KEY_WORD})[\"'*]{{0,2}}"
    r"(?:[ \t]?(?P<sign>[:=])\*{0,2}[ \t]{0,4}|(?: (?:is|ist|est|es):?)? )"
    r"""(?:(?P<quote>["'`])(?P<quoted>[^"'`\n]{4,200}+)(?P=quote)|(?P<value>[^\s"'`]{4,200}+))""",
    re.I,
)
DUMMY_VALUE = lazy(r"\[[A-Z_\d]+\]|[*xX.•]{3,}$|<[\w ]+>|\$\{\w+\}?")
"""What stands in place of a secret: [REDACTED], ****, <your key> or ${TOKEN}."""


def find_emails(text: str) -> Iterator[Detection]:
    for domain in _DOMAIN.finditer(text):
        at = domain.start()
        if mailbox := _MAILBOX_BACKWARDS.match(text[max(0, at - 128) : at][::-1]):
            yield Detection(at - mailbox.end(), domain.end(), "email")


def find_secrets(text: str) -> Iterator[Detection]:
    for match in (*_KEY.finditer(text), *_PRIVATE_KEY.finditer(text)):
        yield Detection(*match.span(), "secret")
    for match in (*_IN_ADDRESS.finditer(text), *_BEARER.finditer(text)):
        if not DUMMY_VALUE.match(match["value"]):
            yield Detection(*match.span("value"), "secret")
    for match in _LABELLED.finditer(text):
        group = "quoted" if match["quoted"] else "value"
        value = match["quoted"] or match["value"].rstrip(".,;)")
        if len(value) >= 4 and not DUMMY_VALUE.match(value) and _is_secret(match, value):
            yield Detection(match.start(group), match.start(group) + len(value), "secret")


def is_unlike_a_word(value: str) -> bool:
    return bool(re.search(r"\d|\w[!@#$%^&*_+=]|[a-z][A-Z].*[A-Z]", value)) and not re.fullmatch(r"\d{4}", value)


def _is_secret(match: re.Match[str], value: str) -> bool:
    """In prose, "the password is required" and "the secret: discipline" give nothing away."""
    unlike_a_word = is_unlike_a_word(value)
    if match["password"]:
        return bool(match["sign"] or match["quoted"]) or (unlike_a_word and len(value) >= 6)
    return unlike_a_word and " " not in value and len(value) >= (8 if match["sign"] else 16)
