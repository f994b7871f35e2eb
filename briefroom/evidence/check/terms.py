"""Terms: what a text is about, with grammar left out and one spelling for each thing.

"Net sales", "turnover" and "Umsatz" all give {revenue}; "income from operations" and "EBIT" give {operat, profit}.
"""

import re
from collections.abc import Iterable, Iterator
from functools import cache, lru_cache
from itertools import pairwise

from briefroom.finance.catalogue import metrics
from briefroom.text.figures import NUMBER_WORDS
from briefroom.text.patterns import lazy, word_set
from briefroom.text.words import FUNCTION_WORDS, WORD, split_words, without_ending

Terms = frozenset[str]
NO_TERMS: Terms = frozenset()

REVENUE, PROFIT, MARGIN, NET, PER_SHARE = "#revenue", "#profit", "#margin", "#net", "#per_share"
ADJUSTED, CONSTANT, EMPLOYEES, MARKET_CAP = "#adjusted", "#constant_currency", "#employees", "#market_cap"
COST = "cost"
BASES = frozenset({ADJUSTED, CONSTANT})

RISES = word_set(
    "rose rise rises risen rising grew grow grows grown growing growth increase increased increases increasing up"
    " higher climbed climbing jumped jump surged surge soared improved improvement improving expanded expansion widened"
    " raised lifted boosted gained accelerated rebounded uplift advancing rallied swelled strengthened jumping surging"
    " soaring expanding widening gaining stieg stiegen gestiegen wuchs wuchsen anstieg"
    " wachstum erhöhte вырос выросла выросли рост увеличилась увеличился hausse augmenté progressé aumentó creció subió"
)
FALLS = word_set(
    "fell fall falls fallen falling declined decline declines declining decreased decrease decreases decreasing down"
    " lower dropped drop slipped slid shrank shrunk contracted contraction narrowed eroded eased dipped plunged slumped"
    " tumbled reduced reduction lowered cut cutting"
    " slipping sliding dropping shrinking dipping easing narrowing plunging slumping tumbling retreated softened"
    " dwindled trimmed slowed slowing weakened compressed sank sanken gesunken fiel rückgang"
    " снизилась снизился снизились упала упал снижение сократилась baisse reculé diminué cayó disminuyó bajó"
)
NEGATIONS = word_set("no not never none neither nor without cannot nicht kein keine keinen не нет pas aucun sin ningún")
# They tell that a figure is stated, how exactly, when, or whose it is; never what it measures.
_FILLERS = word_set(
    "absorb another peak additional extra incremental off away threw gave got became kept pence"
    " jan feb apr jun jul aug sep sept oct nov dec"
    " works worked rang notched clocked logged passed surpassed crossed topped mark"
    " reach reached reaching came come comes stood stand stands hit hits totaled totalled totaling totalling amounted"
    " amount amounts amounting reported reporting reports posted posting recorded generated generating generates"
    " generate delivered delivers delivering earned earning made make makes making brought bring brings accounted"
    " account accounts accounting represented represents representing equalled equaled equal equals equivalent ended"
    " ending ends end closed close finished ran run runs running took take takes taking spent spend spends spending"
    " paid pay pays paying booked saw sees held holds hold carried carries worth valued numbered remained remains"
    " stayed contributed contributes contributing produced achieved recognized recognised incurred used having went"
    " left near yet region regions aiming planning proposing handed back ahead little thanks toward towards despite"
    " due provides provide absorbed absorbs added adding edged moved swung showed shows said says stated according"
    " compared comparison versus vs against respectively approximately approx roughly around nearly almost just only"
    " about least above below less well still now already again further alone slightly modestly sharply significantly"
    " strongly broadly essentially quickly very much far year years yearly fiscal fy quarter quarters half month"
    " months week weeks period periods full annual annually earlier ago prior previous last latest same current"
    " currently recent recently today date ytd yoy y mid h1 h2 total totals overall consolidated global globally"
    " worldwide whole company companies group firm business businesses segment segments division divisions unit inc"
    " corp corporation plc ltd net diluted continuing gaap ifrs published statutory basis level figure figures value"
    " number count charge charges change changes percent percentage point points million millions billion billions"
    " thousand thousands dollars dollar usd eur gbp euros cents cps per including includes included include unaudited"
    " attributable common primarily mainly largely mostly partly partially while plus itself negative wide trend"
    " compounded add adds line lines actual audited restated quarterly incl cagr compound faster slower even though"
    " result results computed one first second third fourth january february april june july august september october"
    " november december betrug betrugen lag lagen erreichte erzielte belief jahr geschäftsjahr vorjahr rund etwa knapp"
    " unternehmen составила составил составили году год года около компания компании atteint élevé exercice environ"
    " année alcanzó ejercicio año"
)
FORWARD_WORDS = word_set(
    "expect expects expected expecting anticipate anticipates anticipated guidance guide guides guided guiding"
    " outlook forecast forecasts forecasting forecasted projects projected plans planned intends intend aims aim"
    " targets will targeting targeted target goal pledge pledged proposed proposes erwartet prognose ожидает планирует"
    " прогноз prévoit prevé"
)
_LIGHT_WORDS = word_set(
    "company firm group inc corp corporation ltd plc now currently still already fiscal year says said states stated"
    " including includes included primarily mainly largely management according reports reported"
)
ABSOLUTES = word_set(
    "record only every all never always entirely solely largest biggest smallest fastest highest lowest"
)
_IRREGULAR = {"built": "build", "sold": "sell", "won": "win", "made": "make", "led": "lead", "paid": "pay"}
_IGNORED = (
    FUNCTION_WORDS - {"other"}
    | ABSOLUTES
    | _FILLERS
    | RISES
    | FALLS
    | NEGATIONS
    | FORWARD_WORDS
    | {"management", "plan"}
)

# What the catalogue lacks: parts of names, bases, and measures that no statement has.
_SYNONYMS = {
    PROFIT: "profit, profits, income, earnings, loss, losses, gewinn, verlust, прибыль, убыток, bénéfice, beneficio",
    MARGIN: "margin, marge, margen, маржа, рентабельность",
    PER_SHARE: "per share, a share, per diluted share, per common share, diluted share, per ordinary share, je aktie",
    f"{PER_SHARE} basic": "per basic share",
    ADJUSTED: "adjusted, non gaap, non ifrs, core, underlying, bereinigt, bereinigte, ajusté, ajustado",
    CONSTANT: "organic, organically, constant currency, constant currencies, currency neutral, fx neutral,"
    " like for like, comparable constant currency, constant exchange rates, organisch, operational,"
    " operations change, excluding currency, excluding currency changes, excluding currency translation",
    EMPLOYEES: "employees, employs, employed, staff, headcount, head count, workforce, associates, people, workers,"
    " jobs, roles, personnel,"
    " mitarbeiter, beschäftigte, сотрудников, salariés, empleados",
    f"per_head {EMPLOYEES}": "per head, per employee",
    "#share_repurchases": "repurchase, repurchased, bought back, buy back, buying back, stock repurchases,"
    " treasury stock purchases, purchases of treasury stock",
    "#dividends_paid": "dividend payments, dividende",
    "#operating_cash_flow": "operating activities, cash provided by operations, cash generated from operations,"
    " cash provided used by operations, cash provided by operating activities, cash generated by operating"
    " activities, cash used by operating activities, cash used in operating activities, cash flows from operating"
    " activities, cash provided by used in operating activities, cash provided by used by operating activities",
    "#capital_expenditure": "purchases of property plant and equipment, payments to acquire property plant and"
    " equipment, payments for acquisition of property plant and equipment",
    MARKET_CAP: "market cap, market capitalization, market value, be valued at, is valued at,"
    " valuation, valuing it at, marktkapitalisierung, капитализация",
    "#marketing": "sales and marketing, selling and marketing, marketing and selling, marketing and sales",
    "#general_administrative": "g&a, general and administrative",
    "#income_tax": "tax charge, provision for benefit from income taxes, income tax benefit provision",
    "#pretax_income": "profit before taxation, profit before taxes, pretax profit, earnings before income taxes,"
    " earnings loss before income taxes",
    f"#pretax_income {MARGIN}": "pre tax margin, pretax margin",
    "fee": "fee income",
    "#tax_rate": "tax rate, effective tax rate, effective income tax rate",
    "comparable #revenue": "comps, comp sales, same store sales",
    "#opening": "at beginning of period, at beginning of year, at the beginning of the year, at the start of the year,"
    " at the beginning of period, at the beginning of the period, at beginning of the year",
    "#volume": "volume, unit volume, sales volume",
    "#ceo": "ceo, chief executive, chief executive officer, vorstandsvorsitzender, генеральный директор",
    "#cfo": "cfo, chief financial officer, finance chief, finanzvorstand, финансовый директор",
    "#coo": "coo, chief operating officer",
    "#cto": "cto, chief technology officer",
    "acquir": "acquire, acquired, acquisition, bought, buy, purchase, purchased, takeover",
    "divest": "divested, divestiture, disposed, disposal",
    "headquarter": "headquarters, headquartered, head office, based in",
    COST: "costs, expense, expenses",
    REVENUE: "operating revenue, sales to customers, revenue from contracts with customers, sales revenue",
    "cost_of": "cost of",
    "founded": "founded, established, incorporated, incorporation, inception, gegründet, основана, fondée, fundada",
    "customer": "client, clients",
    "shareholder": "stockholders, shareowners",
    "aum": "assets under management",
    "net_assets": "net assets",
    "business_profit": "business profit",
    "sell": "sale of",
    "aircraft": "airplanes, planes",
    "price": "purchase price, pricing",
    "valuation_allowance": "valuation allowance",
    "plant": "factory, factories",
    "competitor": "competitor, rival, compete, competes",
    "united_states": "u s, united states, usa",
    "united_kingdom": "u k, uk, united kingdom",
    "exclud": "excl, excluding, ex",
    "discontinued": "discontinued operations",
    "#cost_of_revenue": "cost of goods, cost of net revenues, cost of net sales, costs of revenue",
    "": "continuing operations, usa cents, usa dollars, u s dollars, comparable period, we project",
}
OPPOSITES = [({"acquir"}, {"sel", "divest"}), ({"favorabl"}, {"unfavorabl"})]
METRIC_WORDS = frozenset({"oper", "gros"})
"""The stems that tell one profit or margin from another."""
# These are built of shared parts, so that "operating loss" is operating income and "margin" may be any margin.
_COMPOUNDS = {
    "revenue": REVENUE,
    "gross_profit": f"gros {PROFIT}",
    "operating_income": f"oper {PROFIT}",
    "net_income": f"{NET} {PROFIT}",
    "eps_diluted": f"{PER_SHARE} {PROFIT}",
    "gross_margin": f"gros {MARGIN}",
    "operating_margin": f"oper {MARGIN}",
    "net_margin": f"{NET} {MARGIN}",
    "ebitda_margin": f"#ebitda {MARGIN}",
}
# Alone, these names of the catalogue are ordinary words.
_TOO_PLAIN = word_set(
    "profit profits earnings growth assets liabilities provisions float acquisitions rents gewinn stocks"
) | {"materials and supplies"}
_NO_NAMES = ("revenue_growth", "revenue_share")
_AMERICAN = {"ence": "ense", "mme": "m", "tre": "ter", "our": "or"}
_BRITISH = lazy(r"((?<=def|lic|off)ence|(?<=gra)mme|(?<=\w\w)tre|(?<=\w{3})our)s?$")
# Russia and Russian are one thing, and so are electric and electricity.
_ADJECTIVE = lazy(r"(?<=\w{4})(?:ians?|ia|(?<=ic)(?:ity|ans?|a)|(?<=urop)ean)$")
_AGREED = lazy(
    r"\b(?:is|are) (?:aiming|planning|proposing|seeking|steering|budgeting|set|due|poised|on track)"
    r" (?:for|to|an?|\d|[$€£])"
    r"|\b(?:agree\w+|intent|offer(?:ed)?) (?:with [^;]{0,80} )?to (?:acquire|buy|purchase|sell)\b"
    r"|\bplan (?:to|includes)\b|\b[Ww]e project\b"
)
_VERB = lazy(
    r"(?<=\S )(?<! in )(?<! of )(?<! for )(?<! from )(?<![Tt]he )[a-z]{2,}"
    r"(?:ed|ing|ly)\b"
    # In "Pumps supplies about 60%", the verb stands between the subject and the figure.
    r"|(?<=\w )(?<! and )[a-z]{3,}s(?= (?:about |roughly |some |nearly |almost |over )?[$€£]?(?!(?:19|20)\d\d\b)\d)"
)
_UNITED_STATES = lazy(r"\bUS\b(?!\$)")
_SENTENCE_OPENS = lazy(r"(?:^|[.:;!?|•“\"(–—])[\s*#-]*$")


@lru_cache(maxsize=100_000)
def _stem(word: str) -> str:
    if word in NUMBER_WORDS:
        return str(NUMBER_WORDS[word])
    if british := _BRITISH.search(word):
        word = word[: british.start()] + _AMERICAN[british[1]]
    word = word.replace("ourabl", "orabl")
    return without_ending(_ADJECTIVE.sub("", _IRREGULAR.get(word, word)))


@lru_cache(maxsize=100_000)
def _singular(word: str) -> str:
    """Phrases keep their endings, since "sales" is no "sale" and "operations" no "operators"."""
    return (
        word if word in ("sales", "earnings", "loss") or len(word) < 4 else word.removesuffix("s").rstrip("аяоеуюыиьй")
    )


def words_of(text: str) -> list[str]:
    text = _UNITED_STATES.sub("USA", text) if "US" in text else text
    return split_words(text.lower().replace("n't", " not").replace("n’t", " not"))


@cache
def metric_terms(key: str) -> Terms:
    return frozenset(_COMPOUNDS.get(key, f"#{key}").split())


@cache
def _phrases() -> dict[str, list[tuple[list[str], tuple[str, ...]]]]:
    """By first word, the longest first."""
    meanings = {
        name: tuple(sorted(metric_terms(key)))
        for key, metric in metrics().items()
        for names in metric.names.values()
        for name in names
        if key not in _NO_NAMES and name.lower() not in _TOO_PLAIN
    }
    for meaning, names in _SYNONYMS.items():
        terms = tuple(term if "#" in term or "_" in term else _stem(term) for term in meaning.split())
        meanings |= dict.fromkeys(names.split(", "), terms)
    phrases: dict[str, list[tuple[list[str], tuple[str, ...]]]] = {}
    for name, terms in sorted(meanings.items(), key=lambda item: -len(words_of(item[0]))):
        words = [_singular(word) for word in words_of(name)]
        phrases.setdefault(words[0], []).append((words, terms))
    return phrases


@lru_cache(maxsize=100_000)
def _meaning(word: str) -> tuple[str, list[tuple[list[str], tuple[str, ...]]]]:
    """A word's own term, and the phrases that it opens."""
    is_ignored = word in _IGNORED or (len(word) == 1 and not word.isdigit())
    return "" if is_ignored else _stem(word), _phrases().get(_singular(word), [])


def placed_terms(words: list[str]) -> Iterator[tuple[int, int, str]]:
    """Each term, with the positions of its first word and of the word after its last."""
    resume = 0
    for at, word in enumerate(words):
        if at < resume:
            continue
        term, phrases = _meaning(word)
        following = phrases and at + 1 < len(words) and _singular(words[at + 1])
        for phrase, terms in phrases:
            if len(phrase) == 1 or (
                phrase[1] == following and phrase[2:] == [*map(_singular, words[at + 2 : at + len(phrase)])]
            ):
                resume = at + len(phrase)
                yield from ((at, resume, one) for one in terms)
                break
        else:
            if term:
                yield at, at + 1, term


def wording_of(text: str) -> list[str]:
    """All that a sentence says, in order: its terms, and also its verbs, with one sign for each way of moving."""
    words = words_of(text)
    placed = list(placed_terms(words))
    taken = {at for first, after, _ in placed for at in range(first, after)}
    others = [
        (at, at, "↑" if word in RISES else "↓" if word in FALLS else _stem(word))
        for at, word in enumerate(words)
        if at not in taken and len(word) > 2 and word not in FUNCTION_WORDS and word not in _LIGHT_WORDS
    ]
    return [term for _, _, term in sorted([*placed, *others])]


@lru_cache(maxsize=20_000)
def terms_of(text: str) -> Terms:
    return frozenset([term for _, _, term in placed_terms(words_of(text))])


def phrase_spans(text: str) -> Iterator[tuple[int, int]]:
    """Where names of several words stand, which an "and" or a comma does not cut in two."""
    found = list(WORD.finditer(text))
    for first, after, _ in placed_terms([word[0].lower() for word in found]):
        if after - first > 1:
            yield found[first].start(), found[after - 1].end()


def proper_terms(text: str) -> Terms:
    """Those written with a capital, other than at the start of a sentence. There, "Acme's" and "NVIDIA" count."""
    names = [
        word[0]
        for word in WORD.finditer(text)
        if word[0] != word[0].lower()
        and (
            word[0][1:] != word[0][1:].lower()
            or text.startswith(("'s", "’s"), word.end())
            or not _SENTENCE_OPENS.search(text[max(word.start() - 6, 0) : word.start()] if word.start() else "")
        )
    ]
    return frozenset(term for term in terms_of(" ; ".join(names)) & terms_of(text) if not is_measure(term))


def verb_terms(text: str, language: str = "en") -> Terms:
    """Those that look like a verb or an adverb, which a writer is free to choose. A German noun has a capital."""
    words = filter(str.islower, WORD.findall(text)) if language == "de" else _VERB.findall(text)
    return frozenset(term for term in terms_of(" ; ".join(words)) - METRIC_WORDS if not is_measure(term))


def narrowing_terms(text: str) -> Terms:
    """The words that make a measure that of a part: "pump revenue", "revenue from pumps"."""
    found = set(terms_of(" ; ".join(re.findall(r"(\w+) (?:division|segment|unit)\b", text))))
    for phrase in re.split(r"[,;:()]", text):
        words = words_of(phrase)
        placed = list(placed_terms(words))
        for (_, after, term), (first, _, following) in pairwise(placed):
            between = [word for word in words[after:first] if word not in ("s", "the", "division", "segment", "unit")]
            if is_measure(following) and not between:
                found.add(term)
            elif is_measure(term) and len(between) == 1 and between[0] in ("from", "in", "of", "for", "at"):
                found.add(following)
    return frozenset(term for term in found if not is_measure(term) and not term[0].isdigit()) - verb_terms(text)


def is_measure(term: str) -> bool:
    return term.startswith("#")


@lru_cache(maxsize=20_000)
def measures(terms: Terms) -> Terms:
    """The terms that say what is measured, without those of its basis."""
    return frozenset(term for term in terms if is_measure(term) and term not in BASES)


@lru_cache(maxsize=20_000)
def metric_of(terms: Terms) -> str:
    """The catalogue's key for a name, or "" if it names none or several."""
    found = [key for key in metrics() if metric_terms(key) <= terms] if measures(terms) else []
    whole = [key for key in found if not any(metric_terms(key) < metric_terms(other) for other in found)]
    if "eps_diluted" in whole and "net_income" in whole:
        whole.remove("net_income")
    return whole[0] if len(whole) == 1 else ""


def looks_ahead(text: str) -> bool:
    return not FORWARD_WORDS.isdisjoint(words_of(text)) or bool(_AGREED.search(text))


def direction_of(words: Iterable[str]) -> int:
    """1 or -1 by the last word that tells, or 0."""
    return next((1 if word in RISES else -1 for word in reversed(list(words)) if word in RISES or word in FALLS), 0)


def spelled(terms: Terms, text: str, joint: str = ", ") -> str:
    """The words of a text that gave these terms."""
    found = WORD.findall(_UNITED_STATES.sub("USA", text))
    places = dict.fromkeys((a, b) for a, b, term in placed_terms([word.lower() for word in found]) if term in terms)
    return joint.join(dict.fromkeys(" ".join(found[a:b]) for a, b in places))
