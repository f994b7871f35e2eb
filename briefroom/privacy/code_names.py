"""Code names in their usual forms: Project Bluefin, Projekt Adler, проект «Сокол»."""

import re
from collections.abc import Iterator

from briefroom.privacy.findings import Finding

_PROJECT = r"proje[ck]t|projekte?s|projet|proyecto|progetto|про[еє]кт[а-я]{0,2}"
_KEYWORD = rf"(?:Operation|(?i:{_PROJECT}|code[ -]?named?|deckname))"
_QUOTED = r"""[«"“„'‘][ ]?(?P<quoted>[^\W\d_][\w -]{1,40}?)[ ]?[»"”“'’]"""
_BARE = r"(?P<first>[^\W\d_]{2,30}+(?:-[^\W\d_]{2,30}+)?\d{0,4})(?=(?P<second>[ ][^\W\d_]{2,30}+)?)"
_GAP = r":?[ \t*_-]{0,4}(?:\r?\n)?"
_CODE_NAME = re.compile(rf"(?<![^\W_]){_KEYWORD}(?:(?![^\W_])|(?=[A-Z][a-z])){_GAP}(?:{_QUOTED}|{_BARE})")
_LEADING_KEYWORD = re.compile(rf"""{_KEYWORD}(?![^\W_])[\s:*_«"“„'‘-]*+(?P<name>\w.*?)[ »"”“'’]*$""", re.S)

# Words that follow "Project" in headings and job titles, and name nothing.
_ORDINARY = re.compile(
    r"manage\w*|lead\w*|director\w*|team\w*|plan|plans|planning|financ\w*|status|overview|summary|scope|budget|costs?|"
    r"names?|code|title|owner|sponsor|office|update|report|timeline|schedules?|charter|goals?|objectives?|description|"
    r"details|background|risks?|deliver\w*|milestones?|phase|engineer\w*|coordinator|portfolio|development|controls?|"
    r"proposal|review|notes?|brief|files?|number|id|type|start|end|ende|anfang|mitte|leit\w+|kick-?off|governance|"
    r"approach|structure|setup|documentation|pipeline|site|page|work|list|history|results?|requirements?|fees?|"
    r"analyst|assistant|contacts?|syndicate|gutenberg|the|an|and|or|of|for|in|on|to|is|was|with|we|it|this|that|by|at|"
    r"as|from|has|will|der|die|das|und|le|la|de|el|ceo|cfo|ai|redacted|"
    r"just|now|not|still|also|may|can|could|would|should|gets?|got|had|have|are|after|before|technical|ventures?",
    re.I,
)
# A name that starts with one of these has a second word.
_MODIFIER = re.compile(
    r"blue|red|green|black|white|silver|gold|golden|gr[ae]y|purple|yellow|orange|north|south|east|west|northern|"
    r"southern|big|little|new|dark|bright|deep|high|iron|steel|night|desert|polar|royal|wild|lone|silent|open|clear|"
    r"(?:rot|blau|schwarz|wei(?:ß|ss)|grün)e[rs]?|\w+(?:ый|ий|ая|ое)",
    re.I,
)
_INTRODUCES_A_NAME = re.compile(r"(?i)\b(?:for|on|about|re:?|regarding|called) $")
_ABSTRACT = re.compile(r"(?:ing|ment|[st]ion|ic|ity|[ae]nce|ure|ed|ly|al)s?$|[^aiou]s$")
_REST_OF_FILE_NAME = re.compile(r"[\w-]{0,40}\.(?:docx|xlsx|pptx|pdf|md|txt|csv)\b")
_COMMON_NOUN_LEAD = re.compile(r"(?i)\b(?:an?|another|any|each|every|one|first|last|\w{3,}(?:al|est|ive)) $")


def find_code_names(text: str) -> Iterator[Finding]:
    for match in _CODE_NAME.finditer(text):
        if match["quoted"]:
            is_json_key = text.startswith('":', match.end("quoted"))
            if not _ORDINARY.fullmatch(match["quoted"]) and not is_json_key:
                yield Finding(match.start(), match.end(), "code_name")
        elif _is_name(match["first"]) and not _is_coincidence(text, match):
            has_second = _MODIFIER.fullmatch(match["first"]) and _is_name((match["second"] or "").strip())
            yield Finding(match.start(), match.end("second" if has_second else "first"), "code_name")
        elif _is_typed_in_lower_case(text, match):
            yield Finding(match.start(), match.end("first"), "code_name")


def name_span(code_name: str) -> tuple[int, int]:
    """Where Bluefin stands in "Project Bluefin". A text with no such keyword is all name."""
    match = _LEADING_KEYWORD.match(code_name[:300]) if len(code_name) <= 300 else None
    return match.span("name") if match else (0, len(code_name))


def bare_name(code_name: str) -> str:
    start, end = name_span(code_name)
    return code_name[start:end]


def _is_name(word: str) -> bool:
    return word[:1].isupper() and not _ORDINARY.fullmatch(word)


def _is_typed_in_lower_case(text: str, match: re.Match[str]) -> bool:
    """As in "notes for project bluefin" and project_bluefin.docx."""
    name = (match["first"] or "").partition("-")[0]
    if not re.match(r"project[ _-][a-z]{4}", match[0]) or _ORDINARY.fullmatch(name) or _ABSTRACT.search(name):
        return False
    if " " in match[0]:
        return bool(_INTRODUCES_A_NAME.search(text[max(0, match.start() - 12) : match.start()]))
    return bool(_REST_OF_FILE_NAME.match(text, match.end()))


def _is_coincidence(text: str, match: re.Match[str]) -> bool:
    """A name may just happen to follow the word, as in "another project Nike began", or on the next line."""
    lead = text[max(0, match.start() - 20) : match.start()]
    if ":" in match[0]:
        # After a label, a name stands alone: "Project: Heron", but not "Project: Digital transformation".
        goes_on = re.match(r" \w", text[match.end() : match.end() + 2])
        return "\n" in match[0] or (bool(goes_on) and "name" not in match[0])
    if "\n" in match[0]:
        return not (match[0][0].isupper() and re.search(r"(?:\b[a-z]+,? [\"“]?)$", lead))
    return match[0].startswith("project ") and bool(_COMMON_NOUN_LEAD.search(lead))
