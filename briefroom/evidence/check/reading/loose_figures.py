"""Words that stand for a span of percentages: "doubled", "flat", "a third", "double-digit"."""

import re
from decimal import Decimal
from functools import cache

from briefroom.evidence.check.reading.mentions import Mention
from briefroom.text.figures import NUMBER_WORDS, Figure
from briefroom.text.patterns import any_of, lazy

# The change in percent that each word means.
_MULTIPLES = {
    100: r"doubl(?:ed|ing(?! down))|verdoppel\w+|удвои\w+|(?<=\w )вдвое",
    200: r"tr(?:ip|eb)l(?:ed|ing)|verdreifach\w+|утрои\w+|(?<=\w )втрое",
    300: r"quadrupl(?:ed|ing)|vervierfach\w+",
    -50: r"halv(?:ed|ing)|halbiert\w*",
}
_FLAT = (
    r"(?P<broadly>(?:broadly|roughly|essentially|largely|relatively|virtually|nearly|almost|nahezu|weitgehend) )?"
    r"(?:(?:flat|unchanged|stable|steady)(?=\s(?:at|in|on|since|versus|vs|from|year|yoy|over|during|compared|and|while|but)\b"
    r"|\s?[.,;()]|$)|stagn(?:ated|ant|ierte)|unverändert|не изменил[аи]?с[ья])"
)
_PARTS = {
    "half": 2, "third": 3, "quarter": 4, "fifth": 5, "sixth": 6, "eighth": 8, "tenth": 10,
    "hälfte": 2, "drittel": 3, "viertel": 4, "fünftel": 5, "треть": 3, "трети": 3, "четверть": 4, "четверти": 4,
}  # fmt: skip
_FRACTION = (
    r"(?<!first )(?<!second )(?<!last )(?<!latter )(?<!back )(?<!the )(?<!and a )(?<!-)"
    r"(?:(?P<count>an?|one|two|three|four|nine|ein|zwei|drei|две|три)[ -]|(?=half|hälfte|треть\b|четверть))"
    rf"(?P<part>{'|'.join(_PARTS)})s?(?![\w-])(?! (?:of )?(?:an? |the year|(?:fiscal )?\0++(?! \w)))"
)
_NUMERATORS = {**NUMBER_WORDS, "две": 2}
_DIGITS = r"(?:(?P<height>low|mid|high)[ -])?(?P<digits>single|double|triple)[ -]digits?|(?P<german>zweistellig)\w*"
_DIGIT_SPANS = {
    "single": (1, 9.9), "low single": (0.5, 4), "mid single": (3.5, 7), "high single": (6.5, 9.9),
    "double": (9.5, 99.9), "low double": (9.5, 20), "triple": (100, 999),
}  # fmt: skip
_HINTS = lazy(
    r"oubl|ipl|ebl|upl|fold|hal[fvb]|flat|unch|sta[bg]|steady|third|quarter|fifth|sixth|ghth|tenth|digit|ver[dv]|unver"
    r"|tel\b|hälf|stellig|во[еи]|тр[ое]|четв|измен",
    re.IGNORECASE,
)
_BY = lazy(r"\b(?:by|um|на)\s(?:\w+\s){0,2}$", re.IGNORECASE)
_OF = lazy(r"\s(?:of|des|der|aller|its|their|the)\s|\s[а-я]", re.IGNORECASE)


@cache
def _pattern() -> re.Pattern[str]:
    multiples = "|".join(f"(?P<times{change + 100}>{words})" for change, words in _MULTIPLES.items())
    folds = any_of(NUMBER_WORDS)
    return re.compile(
        rf"\b(?:{multiples}|(?P<fold>{folds})-?fold|(?P<flat>{_FLAT})|{_FRACTION}|{_DIGITS})(?!\w)", re.IGNORECASE
    )


def find_loose_figures(text: str) -> dict[Figure, re.Match[str]]:
    """`text` has its dates struck out. A fraction counts only as "by a third" or "a third of"."""
    return {
        Figure(*match.span(), match[0], Decimal(1), kind="percent"): match
        for match in (_pattern().finditer(text) if _HINTS.search(text) else ())
        if not match["part"] or _OF.match(text, match.end()) or _is_by(match)
    }


def _is_by(match: re.Match[str]) -> bool:
    return bool(_BY.search(match.string[max(match.start() - 30, 0) : match.start()]))


def give_span(mention: Mention, match: re.Match[str]) -> None:
    """Sets the percentages for which the words may stand, and whether they speak of a change."""
    if match["part"]:
        share = 100 * _NUMERATORS.get((match["count"] or "").lower(), 1) / _PARTS[match["part"].lower()]
        reach = min(share / 10, 4) * (1.5 if mention.hedge else 1)
        low, high = _around(share, mention.hedge, reach, reach, share / 3)
        mention.role, mention.is_share = ("change", False) if _is_by(match) else ("", True)
    elif match["flat"]:
        low, high = 0, 2.5 if match["broadly"] else 1.5
        mention.role, mention.direction = "change", 0
    elif match["digits"] or match["german"]:
        digits = (match["digits"] or "double").lower()
        low, high = _DIGIT_SPANS.get(f"{match['height']} {digits}".lower(), _DIGIT_SPANS[digits])
        mention.role = "change" if mention.direction else ""
    else:
        folded = 100 * (NUMBER_WORDS.get((match["fold"] or "").lower(), 1) - 1)
        change = next((change for change in _MULTIPLES if match[f"times{change + 100}"]), folded)
        change = -50 if change == 100 and mention.direction < 0 else change  # "Упала вдвое"
        below, above, far = (max(change / 10, 15), max(change / 10, 30), 100) if change > 0 else (6, 8, 25)
        low, high = _around(abs(change), mention.hedge, below * (2 if mention.hedge else 1), above, far)
        mention.role, mention.direction = "change", 1 if change > 0 else -1
    mention.span, mention.hedge = (Decimal(f"{low:.1f}"), Decimal(f"{high:.1f}")), ""


def _around(middle: float, hedge: str, below: float, above: float, far: float) -> tuple[float, float]:
    return {
        "over": (middle, middle + far),
        "just_over": (middle, middle + above),
        "under": (middle - far, middle),
        "nearly": (middle - below, middle + 0.5),
    }.get(hedge, (middle - below, middle + above))
