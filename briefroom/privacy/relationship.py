"""A client's name may leave the machine, but not beside a deal, a target, a pitch, a fee or the word "client"."""

import re
from collections.abc import Iterator

from briefroom.privacy.detector import find_terms
from briefroom.privacy.findings import Detection, merge, replace
from briefroom.privacy.other_names import OtherNames
from briefroom.privacy.term_index import WHOLE, TermIndex
from briefroom.text.dates import YEAR
from briefroom.text.names import spoken_name, without_legal_form
from briefroom.text.patterns import lazy
from briefroom.text.sentences import sentences_of
from briefroom.text.units import CURRENCY, SCALE

_CLIENT = r"clients?|clientes?|mandant\w{0,3}|(?:unser\w{0,2}) kunde\w?|клиент\w{0,3}|заказчик\w{0,3}"
_OURS = r"(?:(?:our|my|the|a|new|unser\w{0,2}|наш\w{0,3}|notre|nuestro) ){0,2}"
_LINE_OF_BUSINESS = r"[ +_-](?:computing|segment|devices?|pcs?|processors?|software|assets|base|retention)\b"
CLIENT_WORD = lazy(WHOLE.format(f"{_OURS}(?:{_CLIENT})(?!{_LINE_OF_BUSINESS})"), re.I)
_PRICE = r"(?:[a-z]{1,13} ){0,3}(?:[a-z]{1,3})?[$€£]?\d[\d.,]{0,12}[a-z]{0,7}(?: ?[$€£]| [a-z]{1,10}\.?){0,4}?"
DEAL_WORD = lazy(
    WHOLE.format(
        r"deals?|targets?|acqui(?:re[sdr]?|ring|sitions?)|merg(?:e[sd]?|ers?|ing)|m&a|"
        r"take-?overs?|tak(?:e|ing) over|"
        r"buy(?:s|ing|-?outs?)?|bid(?:s|ding|der)?|"
        r"divest\w*|carve-?outs?|due diligence|term sheet|tender offer|"
        rf"(?:offer(?:s|ed|ing)?|pay(?:s|ing)?|paid|bietet|zahlt) {_PRICE} (?:for|für)|"
        r"offer for|sale of|to sell|to purchase|"
        r"(?:buyer|seller|purchaser|(?:ver)?käufer|покупатель|продавец)(?=\**\s?[:|])|"
        r"(?:is|as) (?:the )?(?:buyer|seller)|"
        r"mandate|(?:our|consulting) engagement|(?:we|our firm) advises?|advising|"
        r"übern[ae]hm\w*|übernimmt|akquisition\w*|fusion\w*|kauf(?:en|t)?|zielunternehmen|"
        r"сделк\w+|поглощ\w+|слияни\w+|покупк\w+|купить|приобре\w+|rachat|racheter|acquérir|cibles?|"
        r"adqui\w+|fusión|comprar?"
    ),
    re.I,
)
_CAPITALISED = r"[A-ZÀ-ÞА-Я][\w&-]{1,40}+"
_NAME = rf"{_CAPITALISED}(?: {_CAPITALISED}){{0,2}}"
_NAMED_CLIENT = lazy(
    rf"(?i:\b(?:(?:our|my|unser\w{{0,2}}|наш\w{{0,3}}|notre|nuestro) (?:{_CLIENT}|kunde\w?)(?: is)?,?|client:)) "
    rf"({_NAME})"
)
_LINKING = r"(?:[ :,*]{1,4}(?:of|for|with|on|to|is|are|the|its|rival|company|von|mit|der|die|de|компани\w+)){0,3}"
_PARTY_AFTER = lazy(rf"{_LINKING}[ :,*]{{1,4}}({_NAME}(?:(?:,| and| or| und| и) {_NAME}){{0,4}})")
_PARTY_BEFORE = lazy(rf"({_NAME}),?(?: (?:is|was|as|ist|the|a|an|our|its|their|main|zu)){{0,3}} $")
_NO_PARTY = lazy(
    r"the|our|its|we|they|it|what|who|this|that|recent|new|revenue|sales|ebitda?|q\d|fy\d*|us|uk|eu|ai", re.I
)

_FEE = r"fees?|honorar(?:e|s|ios|ium)?|honoraires|гонорар\w{0,3}"
_OUR_WORK = lazy(
    WHOLE.format(
        r"pitch(?:e[sdn]|ing)?(?: decks?)?|pitch-?decks?|rf[pq]s?|retainers?|statements? of work|scope of work|"
        r"day rates?|beauty (?:contest|parade)|steerco|"
        r"(?:our|my) (?:\w+ )?(?:contract|invoice|project|work|quote|offer|workshop|meeting|account)s?|"
        r"(?:consulting|advisory) (?:contract|project|assignment)s?|"
        r"(?:we|i|our firm)(?: are| am|['’]re|['’]m| will| have)? "
        r"(?:(?:work(?:s|ed|ing)?|consult(?:s|ed|ing)?) (?:for|with)|meet(?:s|ing)?|serv(?:es?|ing)|"
        r"bill(?:s|ed|ing)?|charg(?:e[sd]?|ing)|invoic(?:e[sd]?|ing)|propos(?:e[sd]?|ing))|"
        r"(?:hire[sd]?|hiring|retain(?:s|ed)?|engage[sd]?|pays?|paid|paying) (?:us|our firm)|"
        r"mandat(?:es|s|e|o)?|beratungs(?:projekt|auftrag|angebot|mandat|honorar)\w{0,2}|unser\w{0,2} angebot\w?|"
        r"tagess[aä]tze?|питч\w{0,3}|коммерческ\w+ предложени\w+|proposition commerciale|propuesta comercial"
    ),
    re.I,
)
# These are also what a company charges, is asked by its shareholders, or wants of its customers.
_FEE_OR_PROPOSAL = lazy(WHOLE.format(rf"(?P<fee>{_FEE})|proposals?|engagements?"), re.I)
_FIRST_PERSON = lazy(WHOLE.format(r"[Ww]e|I|[Oo]urs?|[Mm]y|[Ww]ir|[Uu]nser\w{0,2}|[Мм]ы|[Нн]аш\w{0,3}"))
_QUALIFIER = lazy(r"(?<![\w.,$€£])(?:(?P<word>[^\W\d_]+)|\d+(?:\.\d+)? ?%)[ +_-]$")
_NO_KIND_OF_FEE = lazy(
    rf"an?|the|its|their|s|and|or|of|for|on|with|at|in|to|k|m|{SCALE}|{CURRENCY}|"
    r"consult\w+|advis\w+|project|success|fixed|flat|agreed|proposed|quoted|total|professional|strategy|week|month",
    re.I,
)
_PUBLIC_KIND = lazy(
    r"\w+holders?|proxy|investors?|activist|budget|tax|tariff|regulatory|legislative|government|eu|sec|"
    r"customers?|consumers?|users?|employees?|audience|community|fans?|brand|media|developers?|patients?|subscribers?",
    re.I,
)
_AMOUNT = lazy(
    rf"(?<![\w.,])(?!{YEAR}(?![\w.,]))(?:(?:{CURRENCY}) ?)?\d(?:[\d.,]{{0,20}}\d)?"
    rf"(?: ?(?:k|m|{SCALE})\b)?(?: ?(?:{CURRENCY})(?!\w))?(?!\w)",
    re.I,
)


class Relationship:
    def __init__(self, client: str) -> None:
        self._client = TermIndex(_spoken_names(client), "client")
        self._parties = TermIndex()
        self.other_names = OtherNames()
        """The client's tickers and aliases. They are masked with its name, but may be searched for like it."""
        self.must_mask_client = False
        """True once the task holds private material or shows the relationship. The name is then masked everywhere."""

    @property
    def version(self) -> int:
        """Grows with whatever changes what is masked, so that a cached masking can be seen to be stale."""
        return len(self._client) + len(self._parties) + len(self.other_names) + self.must_mask_client

    def learn_clients(self, text: str) -> None:
        """Take note of who is called "our client"."""
        self._client.add([name for named in _NAMED_CLIENT.findall(text) for name in _spoken_names(named)], "client")

    def learn(self, private_text: str) -> None:
        """Take note of who is called a client, and of who is named next to a word for a deal."""
        self.learn_clients(private_text)
        parties = [
            without_legal_form(party)
            for deal in DEAL_WORD.finditer(private_text)
            for names in (
                _PARTY_AFTER.match(private_text, deal.end()),
                _PARTY_BEFORE.search(private_text[max(0, deal.start() - 80) : deal.start()]),
            )
            if names
            for party in re.split(r", | (?:and|or|und|и) ", names[1])
        ]
        self._parties.add(filter(_may_be_party, parties), "client")

    def is_revealed_by(self, text: str) -> bool:
        """Whether the text names the client and, anywhere else, a deal, a pitch, a fee or the word "client"."""
        if not (names := self.mentions(text)):
            return False
        rest = _blanked(text, names)
        return bool(CLIENT_WORD.search(rest) or self._speaks_of_a_deal(rest) or _find_engagement(rest))

    def mentions(self, text: str) -> list[Detection]:
        return merge(find_terms(text, [self._client]))

    def in_query(self, query: str) -> list[Detection]:
        """What to take out: beside a deal, the client's name; beside "client", a pitch or a fee, those words."""
        names = self.mentions(query)
        if not names:
            return []
        rest = _blanked(query, names)
        words = [Detection(*match.span(), "client") for match in CLIENT_WORD.finditer(rest)]
        words = merge(words + _find_engagement(rest))
        return merge(names + words) if self._speaks_of_a_deal(rest) else words

    def revealing_sentences(self, text: str) -> Iterator[str]:
        sentences = sentences_of(text) if self.mentions(text) else []
        return filter(self.is_revealed_by, sentences)

    def _speaks_of_a_deal(self, text: str) -> bool:
        return bool(DEAL_WORD.search(text) or find_terms(text, [self._parties]))


def _spoken_names(client: str) -> list[str]:
    return [client, without_legal_form(client), spoken_name(client)]


def _may_be_party(word: str) -> bool:
    return bool(word) and not _NO_PARTY.fullmatch(word)


def _blanked(text: str, names: list[Detection]) -> str:
    """The text with the client's names blanked, so that a client called Target is not read as a deal's "target"."""
    return replace(text, names, lambda name: " " * (name.end - name.start))


def _find_engagement(text: str) -> list[Detection]:
    """The words, and the amounts that come with them. The client's name must be blanked in the text."""
    ours = bool(_FIRST_PERSON.search(text))
    found = list(_OUR_WORK.finditer(text))
    found += [word for word in _FEE_OR_PROPOSAL.finditer(text) if ours or not _is_about_the_company(word)]
    amounts = _AMOUNT.finditer(text) if found else ()
    return merge(Detection(match.start(), match.end(), "client") for match in (*found, *amounts))


def _is_about_the_company(word: re.Match[str]) -> bool:
    """As in "App Store fees", "30% fee" and "shareholder proposal"."""
    qualifier = _QUALIFIER.search(word.string, max(0, word.start() - 30), word.start())
    if not qualifier:
        return False
    kind = qualifier["word"] or ""
    return not _NO_KIND_OF_FEE.fullmatch(kind) if word["fee"] else bool(_PUBLIC_KIND.fullmatch(kind))
