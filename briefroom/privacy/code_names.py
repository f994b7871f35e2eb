"""Code names in their usual forms: Project Bluefin, Projekt Adler, проект «Сокол»."""

import re
from collections.abc import Iterator

from briefroom.privacy.findings import Detection
from briefroom.text.patterns import lazy
from briefroom.text.sentences import split_sentences

# What projects are usually named after. In lower case, only the word tells "project falcon" from "project costs".
_ANIMALS = (
    "albatross antelope badger barracuda bear beaver beluga bison bluebird bluefin bobcat buffalo bull cardinal cheetah"
    " cobra condor cougar coyote crane dolphin dove dragon eagle elephant elk falcon firefly flamingo fox gazelle gecko"
    " giraffe griffin grizzly hawk heron hornet hummingbird husky ibis impala jaguar kestrel kingfisher koala kraken"
    " lark leopard lion lynx magpie mako mamba manta marlin merlin moose mustang narwhal nightingale octopus orca"
    " osprey otter owl panda panther pelican penguin peregrine puffin puma python raptor raven rhino robin salmon"
    " scorpion shark sparrow stingray swan swordfish tiger tuna turtle unicorn viper walrus whale wolf wren zebra"
    " kite adler falke fuchs kranich luchs aigle faucon renard águila halcón lince"
    " барс беркут волк орел орёл рысь сокол тигр феникс ястреб"
)
_MYTHS = (
    "achilles apollo ares artemis athena atlas aurora avalon camelot excalibur genesis hercules hermes horus hydra"
    " icarus janus juno midas minerva odin odyssey olympus pandora pegasus phoenix poseidon prometheus sparta thor"
    " titan trident triton troy valkyrie viking vulcan zeus"
)
_SKY_AND_EARTH = (
    "andromeda avalanche blizzard comet cosmos denali eclipse eiger everest fuji galaxy gemini glacier horizon"
    " hurricane jupiter kilimanjaro lightning mars matterhorn mercury meteor monsoon moon nebula neptune nova orion"
    " pluto polaris rainbow sahara saturn sirius storm summit sunrise sunset thunder tornado typhoon vega venus"
)
_STONES_AND_PLANTS = (
    "acorn amber aspen bamboo birch cedar cobalt coral crimson crystal cypress diamond emerald granite indigo ivy jade"
    " juniper lotus magnolia maple oak onyx opal orchid pearl pine quartz redwood ruby sapphire sequoia sterling"
    " topaz tulip willow"
)
_LETTERS_AND_TOOLS = "alpha anchor arrow beacon bravo compass delta gamma keystone lighthouse omega sigma tango"

CODE_WORDS = frozenset(" ".join([_ANIMALS, _MYTHS, _SKY_AND_EARTH, _STONES_AND_PLANTS, _LETTERS_AND_TOOLS]).split())

_PROJECT = r"proje[ck]t|projekte?s|projet|proyecto|progetto|про[еє]кт[а-я]{0,2}"
_KEYWORD = rf"(?:Operation|(?i:{_PROJECT}|code[ -]?named?|deckname))"
_QUOTED = r"""[«"“„'‘][ ]?(?P<quoted>[^\W\d_][\w -]{1,40}?)[ ]?[»"”“'’]"""
_BARE = r"(?P<first>[^\W\d_]{2,30}+(?:-[^\W\d_]{2,30}+)?\d{0,4})(?=(?P<second>(?:[ ]|[ ]?\r?\n)[^\W\d_]{2,30}+)?)"
_GAP = r"(?P<gap>:?[ \t*_`-]{0,6}(?:\r?\n[ \t>]{0,12}[*_`]{0,3}(?![ \t]))?)"
_CODE_NAME = lazy(rf"(?<![^\W_]){_KEYWORD}(?:(?![^\W_])|(?=[A-Z][a-z])){_GAP}(?:{_QUOTED}|{_BARE})")
# Both patterns of a keyword start with one of these, which is many times quicker to search a filing for.
_KEYWORD_START = lazy(r"[PpCcDdOПп](?i:ro(?:je|ye|get)|ode|eckn|peration|ро[еє]кт)")
_LEADING_KEYWORD = lazy(rf"""[*_`]*{_KEYWORD}(?![^\W_])[\s:*_`>«"“„'‘-]*+(?P<name>\w.*?)[ *_`»"”“'’]*$""", re.S)
_ENDS_IN_KEYWORD = lazy(rf"\b{_KEYWORD}[\s*_`-]+$")
_EMPHASIS = "*_`"
_LISTED_NAME = r"[A-ZÀ-ÞА-Я][^\W\d_]{2,30}+"
_BETWEEN_NAMES = r"[*_`»”\"]{0,3}(?:,?\s{1,9}(?:and|or|&|und|et|y|и)|,)\s{1,9}[*_`«“\"]{0,3}"
_SEVERAL = lazy(
    r"\b(?i:projects|projekten?|projets|proyectos|проект(?:ы|ов|ам|ами|ах)|code[ -]?names)\s{1,9}[*_`«“\"]{0,3}"
    rf"(?P<names>{_LISTED_NAME}(?:{_BETWEEN_NAMES}{_LISTED_NAME}){{1,9}}+)(?! [A-Z])"
)
# Without the quotation marks, "the Berlin project" is as likely.
_NAME_FIRST = lazy(rf"""[«"“„'‘](?P<name>{_LISTED_NAME}(?: {_LISTED_NAME})?)[»"”“'’]\s{{1,9}}project\b""")

# Words that follow "Project" in headings and job titles, and name nothing.
_ORDINARY = lazy(
    r"manage\w*|lead\w*|director\w*|team\w*|plan|plans|planning|financ\w*|status|overview|summary|scope|budget|costs?|"
    r"names?|code|title|owner|sponsor|office|update|report|timeline|schedules?|charter|goals?|objectives?|description|"
    r"details|background|risks?|deliver\w*|milestones?|phase|engineer\w*|coordinator|portfolio|development|controls?|"
    r"proposal|review|notes?|brief|files?|number|id|type|start|end|ende|anfang|mitte|leit\w+|kick-?off|governance|"
    r"approach|structure|setup|documentation|pipeline|site|page|work|list|history|results?|requirements?|fees?|"
    r"analyst|assistant|contacts?|the|an|and|or|of|for|in|on|to|is|was|with|we|it|this|that|by|at|"
    r"as|from|has|will|der|die|das|und|le|la|de|el|ceo|cfo|ai|redacted|"
    r"just|now|not|still|also|may|can|could|would|should|gets?|got|had|have|are|after|before|technical|ventures?",
    re.I,
)
# A name that starts with one of these has a second word.
_MODIFIER = lazy(
    r"blue|red|green|black|white|silver|gold|golden|gr[ae]y|purple|yellow|orange|north|south|east|west|northern|"
    r"southern|big|little|new|dark|bright|deep|high|iron|steel|night|desert|polar|royal|wild|lone|silent|open|clear|"
    r"(?:rot|blau|schwarz|wei(?:ß|ss)|grün)e[rs]?|\w+(?:ый|ий|ая|ое)",
    re.I,
)
_INTRODUCES_A_NAME = lazy(r"(?i)\b(?:for|on|about|re:?|regarding|called) $")
_ORDERS = r"summari[sz]e|research|review|explain|describe|update|brief|prepare|draft|tell|give|show|find|check|list"
_MAY_INTRODUCE_A_NAME = lazy(
    r"(?i)(?:^|\(|\b(?:as|of|with|in|under|behind|from|into|around|is|was|does|did|has|our|von|zu|für|über|"
    rf"{_ORDERS}) )$"
)
_ASKS = lazy(rf"(?i)(?:what|where|when|who|why|how|is|was|does|did|has|can|please|{_ORDERS})\b")
# Nouns that follow "project", and what one projects as a verb.
_SAID_OF_PROJECTS = lazy(
    r"backlog|board|capital|carbon|cargo|cash|closeout|cycle|data|deadline|debt|delay|demand|design|equity|folder|"
    r"future|growth|handover|impact|income|launch|level|life|lifecycle|loan|margin|market|method\w*|model|order|"
    r"outcome|outlook|price|profit|progress|return|revenue|roadmap|rollout|size|software|spend|staff|stage|strategy|"
    r"success|support|template|time|value|volume|workflow|strong|weak|high\w*|low\w*|next|over|under|into|about|"
    r"they|their|there|them|which|what|when|where|while|were|been|went|does|must|might|began|took|ends|some|more|"
    r"checklist|dashboard|deck|draft|info|intro|memo|outline|pitch|readme|spec|tracker|"
    r"läuft|wird|wurde|soll|kann|nicht|noch|\w+ung(?:en)?"
)
_ABSTRACT = lazy(r"(?:ing|ment|[st]ion|ic|ity|[ae]nce|ure|ed|ly|al)s?$|[^aiou]s$")
_REST_OF_FILE_NAME = lazy(r"[\w-]{0,40}\.(?:docx|xlsx|pptx|pdf|md|txt|csv)\b")
_COMMON_NOUN_LEAD = lazy(r"(?i)\b(?:an?|another|any|each|every|one|first|last|\w{3,}(?:al|est|ive)) $")
_TITLE_LEAD = lazy(r"(?:^#.*|\b(?!(?:For|On|In|About|Re|Under|With|And|But|Both|Our)\b)[A-Z]\w*) $")


def find_code_names(text: str, *, casual: bool = False) -> Iterator[Detection]:
    """A `casual` text, such as a request, is typed with no care for capitals."""
    keywords = [keyword.start() for keyword in _KEYWORD_START.finditer(text)]
    for match in _matches_at(keywords, _CODE_NAME, text):
        if match["quoted"]:
            is_json_key = text.startswith('":', match.end("quoted"))
            if not _ORDINARY.fullmatch(match["quoted"]) and not is_json_key:
                yield _with_emphasis(match, match.end())
        elif _is_name(match["first"]) and not _name_follows_by_chance(text, match):
            has_second = _MODIFIER.fullmatch(match["first"]) and _is_name((match["second"] or "").strip())
            yield _with_emphasis(match, match.end("second" if has_second else "first"))
        elif end := _lower_case_end(text, match, casual):
            yield _with_emphasis(match, end)
    for match in _matches_at(keywords, _SEVERAL, text):
        names = list(re.compile(_LISTED_NAME).finditer(text, *match.span("names")))
        if not _ends_a_title(text, match) and all(_is_listed_name(name[0]) for name in names):
            yield from (Detection(*name.span(), "code_name") for name in names)
    for match in _NAME_FIRST.finditer(text) if keywords else ():
        if _is_name(match["name"]):
            yield Detection(*match.span("name"), "code_name")


def _matches_at(starts: list[int], pattern: re.Pattern[str], text: str) -> Iterator[re.Match[str]]:
    """As `finditer`, for matches that begin at one of these offsets."""
    end = 0
    for start in starts:
        if start >= end and (match := pattern.match(text, start)):
            yield match
            end = match.end()


def name_span(code_name: str) -> tuple[int, int]:
    """Where Bluefin stands in "Project Bluefin". A text with no such keyword is all name."""
    match = _LEADING_KEYWORD.match(code_name[:300]) if len(code_name) <= 300 else None
    return match.span("name") if match else (0, len(code_name))


def name_follows(text: str, position: int) -> bool:
    """Whether a word such as "project" leads up to this position."""
    return bool(_ENDS_IN_KEYWORD.search(text, max(0, position - 20), position))


def bare_name(code_name: str) -> str:
    start, end = name_span(code_name)
    return code_name[start:end]


def _is_name(word: str) -> bool:
    return word[:1].isupper() and not _ORDINARY.fullmatch(word)


def _is_listed_name(word: str) -> bool:
    return word.lower() in CODE_WORDS or (_is_name(word) and not _ABSTRACT.search(word))


def _with_emphasis(match: re.Match[str], end: int) -> Detection:
    """Marks that open or close inside the code name take their partners along."""
    text, start, gap = match.string, match.start(), match["gap"].lstrip(":")
    if gap.strip(_EMPHASIS):
        closed, opened = gap[: len(gap) - len(gap.lstrip(_EMPHASIS))], gap[len(gap.rstrip(_EMPHASIS)) :]
        start -= len(closed) if text.endswith(closed[::-1], 0, start) else 0
        end += len(opened) if text.startswith(opened[::-1], end) else 0
    return Detection(start, end, "code_name")


def _ends_a_title(text: str, match: re.Match[str]) -> bool:
    """As in "## The Project" and "Acme Projects Growth and Profit"."""
    line = text[max(0, match.start() - 80) : match.start()].rpartition("\n")[2]
    return match[0][0].isupper() and bool(_TITLE_LEAD.search(line))


def _lower_case_end(text: str, match: re.Match[str], casual: bool) -> int | None:
    """Where the name ends in "project falcon", "status of project zorblat?" or project_zorblat.docx, if it is one."""
    name, second = (match["first"] or "").partition("-")[0], (match["second"] or "").strip()
    keyword, end = text[match.start() : match.start("gap")].lower(), match.end("first")
    follows_a_label = ":" in match["gap"] and keyword.startswith("pro")
    if not name.islower() or keyword == "operation" or follows_a_label:
        return None
    if _MODIFIER.fullmatch(name) and second in CODE_WORDS:
        return match.end("second")
    if name in CODE_WORDS:
        return end
    if len(name) < 4 or _ORDINARY.fullmatch(name) or _SAID_OF_PROJECTS.fullmatch(name) or _ABSTRACT.search(name):
        return None
    if not keyword.startswith(("pro", "про")):
        return end
    if match["gap"] in ("_", "-"):
        return end if text.endswith("#", 0, match.start()) or _REST_OF_FILE_NAME.match(text, end) else None
    is_announced = keyword in ("project", "projekt") and match["gap"] == " " and _announces_a_name(text, match, casual)
    return end if is_announced and match[0].islower() else None


def _announces_a_name(text: str, match: re.Match[str], casual: bool) -> bool:
    """Careful prose would have used a capital, so more counts in a question, an order or a note in lower case."""
    # A line break ends no sentence here, unless a blank line or a list's next item follows.
    opening = re.sub(r"\n(?!\s*\n| ?[-*] )", " ", text[max(0, match.start() - 200) : match.end()])
    lead = opening[split_sentences(opening, any_case=True)[-1][0] : -len(match[0])].lstrip("-* ")
    is_casual = casual or not lead[:1].isupper() or bool(_ASKS.match(lead))
    return bool(_INTRODUCES_A_NAME.search(lead[-12:]) or (is_casual and _MAY_INTRODUCE_A_NAME.search(lead)))


def _name_follows_by_chance(text: str, match: re.Match[str]) -> bool:
    """A name may just happen to follow the word, as in "another project Nike began", or on the next line."""
    lead = text[max(0, match.start() - 20) : match.start()]
    if ":" in match[0]:
        # After a label, a name stands alone: "Project: Heron", but not "Project: Digital transformation".
        goes_on = re.match(r" \w", text[match.end() : match.end() + 2])
        return "\n" in match[0] or (bool(goes_on) and "name" not in match[0])
    if "\n" in match[0]:
        if match["first"].lower() in CODE_WORDS:
            return False
        return _ends_a_title(text, match) if match[0][0].isupper() else not _INTRODUCES_A_NAME.search(lead)
    return match[0].startswith("project ") and bool(_COMMON_NOUN_LEAD.search(lead))
