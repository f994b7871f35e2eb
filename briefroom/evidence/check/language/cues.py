"""The turns of phrase that say what a figure in running text is. In that text \\0 is a date and \\1 another figure."""

import re
from typing import Literal

from briefroom.evidence.check.language import vocabulary
from briefroom.text.patterns import any_of, lazy

Hedge = Literal["", "about", "nearly", "just_over", "over", "under"]


def _pattern(source: str) -> re.Pattern[str]:
    return lazy(source, re.IGNORECASE)


_COMPARED = r"compared (?:to|with)|versus|vs\.?|against|gegenüber|contre|frente a|против"
_BY = r"(?<!followed )(?<!driven )(?<!offset )(?<! led )\b(?:by|um|на)"
_MOVED = any_of(vocabulary.MOVES)
# Not that of "research and development".
AND = r"and(?!\s(?:development|marketing|administrati|cash equivalents|equipment|amorti[sz]ation))"
# Where one figure's clause ends and the next one's begins, the surest sign first.
CLAUSE_BREAKS = [
    _pattern(
        r"[;|]|\b(?:(?:before|after)(?=\s\w+ing\b)|while|whereas|but|"
        r"despite|although|though|alongside|even as|während|nachdem|tandis|mientras)\b"
    ),
    # "Pumps (2023, $5 million) and Valves (2024, $6 million)"
    _pattern(r"(?<=\))(?:,|\sand)\s(?=[^()]*\([^()]*$)"),
    _pattern(r",\s(?:and|with|und|et|y|а)\b"),
    _pattern(
        rf"\b(?:{_COMPARED})\s(?=\D{{0,30}}$|an?\s[^,\d]{{0,70}}$)"
        r"|\b(?:(?:up |down )?from|(?<!up )to|auf|до)\s(?=\S{0,14}\s?$)"
    ),
    _pattern(r",\s|\b(?:driven by|led by|due to|thanks to|result of|consist\w+ of|comprised of)\s"),
    _pattern(rf"\b(?:{AND}|und|et|y|и|with|on|(?:of )?which|including)\s|\("),
    # "5 is above Acme's 4", "sales of 5 were up 6%"
    _pattern(rf"\s(?=[\w&-]+['’]s\s$)|^(?=\s(?:(?:was|were|is|are)\s)?{_MOVED}(?:\sby)?\s$)"),
]
# "... 5 and costs rising to 6"
OWN_MOVE = _pattern(
    rf"(?:,?\s(?:and|with)|,)\s(?P<subject>[^,;]{{3,80}})\s{_MOVED}\s(?:\w+ly\s)?(?:to|from)\s[^,]{{0,16}}$"
)
# What follows one of these says why, and no longer what the figure is.
EXPLANATION = _pattern(
    r"[,;]\s|\b(?:due to|driven|because|as a result|thanks to|reflecting|primarily|mainly|owing to|which|while"
    rf"|{AND}"
    r"|despite|amid(?:st)?|reflects|indicat\w+|suggest\w+|highlight\w+|demonstrat\w+|signal\w+|leading to"
    r"|as(?=\s(?!of|at|an?\s|well|compared|reported|follows)))\b"
)
HEDGES: dict[Hedge, str] = {
    "about": r"about|around|roughly|approximately|approx\.|some|close to|circa|ca\.|c\.|~|≈|rund|etwa|environ|unos"
    r"|cerca de|aproximadamente|около|примерно|порядка",
    "nearly": r"nearly|almost|(?:just|slightly|a little) (?:under|below|short of|shy of|less than)"
    r"|approach(?:ing|ed|es)|near(?:ing|ed|s)|knapp|fast|près de|casi|почти",
    "just_over": r"(?:just|slightly|a little) (?:over|above|more than)|knapp über|etwas mehr als|чуть более",
    "over": r"over|more than|above|at least|exceed(?:ed|s|ing)?|in excess of|top(?:s|ped|ping)|(?:sur)?pass(?:ed|ing)"
    r"|(?:cross|pass|surpass|topp)(?:ed|ing) the|cross(?:ed|ing)"
    r"|north of|>|über|mehr als|plus de|más de|более(?: чем)?|свыше|превысила?",
    "under": r"under|less than|fewer than|below|up to|at most|<|weniger als|moins de|menos de|менее",
}
HEDGE = _pattern("(?<!\\w)(?:" + "|".join(f"(?P<{name}>{words})" for name, words in HEDGES.items()) + r")\s?$")
BOUND_AFTER = _pattern(r"\+|\sor (?:more|higher|greater|(?P<under>less|lower|fewer))\b")
# "up from 5", "compared with 5"
EARLIER = _pattern(
    rf"(?:\b(?:(?<!resulted )(?<!resulting )(?<!benefited )from|von|с|desde)\s"
    r"(?:an?\s(?:\w+\s){1,2}of\s|a\s)?|"
    rf"\b(?:{_COMPARED})\s(?:(?:[\w\0]+\s){{0,4}}|an?\s(?:\w+\s){{1,8}}of\s)"
    r"|\((?:\0+|prior year|previous year|PY|Vorjahr|Vj\.):\s)$"
)
YEAR_BEFORE = _pattern(
    r"year[\s-](?:earlier|ago|before)|(?:prior|previous|last)[\s-](?:fiscal )?year|vorjahr|годом ранее|un an plus tôt"
    r"|año anterior|jahr zuvor"
)
# "over 2023", "founded in 1976": a year that is not the figure's own.
BASELINE = _pattern(
    rf"\b(?:from|(?<!year[ -])(?<!quarter[ -])(?<!month[ -])over|since|seit|depuis|than|excluding|founded"
    rf"|established|incorporated|act|(?:mehr|weniger) als|чем|due|payable|matur\w+|expir\w+|{_COMPARED})"
    r"(?:\s(?:in|on|the|same|that|of|for|fiscal|year|period|quarter|three|six|nine|months|ended|\0+),?){0,9}\s$"
)
# "the 2025 Convertible Notes"
NAMED_BY_YEAR = lazy(
    r"\s(?:[A-Z][a-z]+\s){0,3}(?:Notes|Plan|Program|Facility|Act|Agreement|Term Loan)\b"
    r"|(?<=\0)\s(?:report|study|survey)\s(?:by|from|found|says|said)\b"
)
# "Sections 302 and 906"
NUMBERED_THING = _pattern(
    r"\b(?:level|section|rule|item|part|phase|tier|chapter|article|season)s?\s(?:\d+,?\s(?:and\s)?)*$"
)
# "rose by 5", "a 5% increase", "the increase in sales was 5"; and for a level, "rose to 5".
_IN_SOMETHING_OF = r"\sin(?:\s(?!(?:to|with|and a|on)\b)[\w&-]+){1,7}\sof"
CHANGE_BEFORE = _pattern(
    rf"(?:\b{_MOVED}(?:\s(?:of|de|was)|{_IN_SOMETHING_OF})?|(?:compounded|grew) at"
    rf"|grew (?:faster|slower|more slowly)[\w ]{{0,30}}\(|{_BY}|\+)[\s:]*$"
)
CHANGE_AFTER = _pattern(
    rf"\s(?:(?!or |was |is |were |are )[\w-]+\s)?(?:{_MOVED}|more|less|mehr|weniger|больше|меньше)\b"
    r"(?!\s(?:from|by)?\s?$)"
)
CHANGE_AS_SUBJECT = _pattern(rf"(?:[\w%-]+[\s/(]{{1,4}}){{0,3}}(?:{_MOVED}|change)\)?\s(?:in|of|rate|from|between)\b")
# "growth slowed from 9% to 5%"
GROWTH = _pattern(r"\b(?:growth|\w*wachstum|роста?)\b")
PACE = _pattern(
    rf"{GROWTH.pattern}\s(?:\w+\s){{0,3}}?"
    r"(?:(?P<slower>slow|decelerat|eased|easing|moderat|cool|fell|fallen|dropp|verlangsam|замедл)"
    r"|accelerat|pick(?:ed|ing) up|beschleunig|ускор)"
)
# "a month earlier": the sentence's date is that of something else.
RELATIVE_DATE = _pattern(
    r"\b(?:days?|weeks?|months?|years?)\s(?:earlier|later)\b|\b(?:following|next|previous)\s(?:month|year)\b"
)
# "Under the EU's rules, fines ..."
SETTING = _pattern(r"(?:under|in|after|following|despite|according to|unlike)\s[^,]{0,100},(?=\s\D)")
COPULA = _pattern(r"\b(?:is|was|were)\s(?:\w+ly\s)?$")
LEVEL_BEFORE = _pattern(r"\b(?:to|was|were|is|are|at|from|reached|totall?ed|auf|до)\s$")
# "5, 6 and 7 in 2022, 2023 and 2024"
LIST_JOINT = _pattern(r",\s|,?\s(?:and|und|et|y|и)\s")
PERIOD_JOINT = _pattern(r"(?:,|,?\s(?:and|und|et|y|и))\s(?:in\s|fiscal\s)?")
# "by $5 million, or 3%"
ALTERNATIVE = _pattern(r",?\s?(?:or|\()\s?")
# "Reported sales" are sales, but "deferred revenue" is something else.
VERB_ENDING = lazy(r"(?<!adjust)(?<!deferr)(?<!dilut)(?<!unearn)ed$|(?<!recurr)(?<!advertis)(?<!gam)ing$|ly$")
# "six months ended"
LENGTH_OF_PERIOD = _pattern(
    r"[\s-](?:and\s\w+[\s-])?(?:months?|weeks)(?:\speriods?)?\s(?:ended|ending|of)"
    r"|[\s-]years?\s(?:period|cagr|compound|average|from|ended|to\s\d)"
)
NEW_SUBJECT = _pattern(r"[;|]|\b(?:while|whereas|although|even as)\b")
NEW_STATEMENT = _pattern(
    rf"{NEW_SUBJECT.pattern}|\bdespite\b|,\s(?:and|but)\s(?:the|its|it|our|we|as of|in|on)\b|,\swhich\b(?![^,]*,)"
)
PHRASE_JOINT = _pattern(r",\s|\s(?:and|with|despite|but|which|including|after|following)\s")
# "Costs, including marketing, were 5"
ASIDE = _pattern(r",\s(?:including|inclusive|excluding|which|net of|consisting)\b[^,]{0,200},")
# "Pumps, which makes seals, taps and hoses, earned 5"
LONG_ASIDE = _pattern(r",\s(?:which|including)\b.{0,200},(?=\s(?:\w+ed|had|has|grew|rose|fell|was|is)\b)")
# "grew 5% against 4%"
VERSUS = _pattern(rf",?\s\(?(?:{_COMPARED})\s")
# "von 5 auf 6"
LEADS_ON = _pattern(r"\b(?:auf|до|hasta|a)\s\x01")
# "($5 million, 2024)"
DATE_IN_BRACKETS = lazy(r",\s(?:in\s)?\0+\)")
# "... and Valves 5%"
OWN_NAME = lazy(r"\W*(?:and|while|but)\s[A-Z]")
POSSESSIVE = lazy(r"[A-Z][\w&-]*(?: [A-Z][\w&-]*){0,3}['’]s\b")
FOOTNOTE = lazy(r"\(\d\)")
PER_SHARE = _pattern(r"\s?\)?\s(?:per|a)\s(?:\w+\s){0,3}share\b")
EARNED = _pattern(r"\b(?:lost|earned)\s(?:\w+\s)?$")
# "made up 30%" is no rise.
PHRASAL_UP = _pattern(r"\b(?:ma[kd]es?|making|sets?|setting|ramp(?:ed|ing)?|opened|signed|took|takes?)\sup\b")
# "between 5 and 6", "5-6", "5 to 6"
RANGE_JOINT = _pattern(r"\s?[-–—]\s?|\s(?P<word>to|bis)\s|\s(?P<second>and|und|et|y|и)\s")
RANGE_OPENER = _pattern(r"\b(?:between|zwischen|entre|между)\s$")
# "13% of revenue"
SHARE_OF = _pattern(r"\s(?:of|des|der|du|от)\s")
SMALL_UNIT = _pattern(r"[\s-](?:(?:US )?cents?|cps|(?P<points>points?(?! of sale)))\b|¢")
RATIO = _pattern(r"%|percent|margin|\brate\b|\bshare\b|growth")
# "787-9" is no range, for it runs downwards.
MODEL_NUMBER = lazy(r"(?<![\d,.$])\d{3}-\d\b(?![.,]\d)")
# "its $5 million loan"
DEFINITE = _pattern(r"(?:\b(?:its|their|our|the)|['’]s)\s$")
AS_OF = _pattern(r"\b(?:as of|at|by)\s(?:\w+ \d+, \d+,? and\s)?$")
# "5 homes and 6 homes"
UNIT_IN_LIST = lazy(r"(?: (?!and )[a-z]+){1,2}")
LOSS_AFTER = _pattern(r"\sloss(?:\sin\s\0|\s?[).,]|$)")

# What says that a figure was worked out, and how.
COMPOUND = _pattern(r"cagr|compound|a year\b(?! (?:earlier|ago|before))|per year|annually")
YEARS_SPANNED = _pattern(r"\b(\w{1,5})(?:[ -]year (?:cagr|compound|period)| years\b)")
PER_HEAD = _pattern(r"\bper (?:employee|head|FTE)\b|je Mitarbeiter|на сотрудника")
SUM = _pattern(r"combined|together|total|\bsum\b|\bplus\b|zusammen|ensemble|juntos|вместе")
MEAN = _pattern(r"(?<!weighted[ -])averag")
GAP = _pattern(r"\bthan\b|exceed|difference|\bgap\b|ahead of|\bminus\b")
TIMES = _pattern(r"\s?(?:x\b|×|times\b|-?fold\b)")
AS_SHARE_OF = _pattern(r"as a (?:percent(?:age)?|share|proportion)(?= of\b)")
