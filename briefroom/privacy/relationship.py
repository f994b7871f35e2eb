"""A client's name may leave the machine, but not beside a deal, a target, a fee or the word "client"."""

import re
from collections.abc import Iterator

from briefroom.privacy.detector import find_terms
from briefroom.privacy.engagement import find_engagement
from briefroom.privacy.findings import Finding, merge, replace
from briefroom.privacy.term_index import TermIndex
from briefroom.privacy.words import WHOLE
from briefroom.text.names import spoken_name, without_legal_form
from briefroom.text.sentences import sentences_of

_CLIENT = r"clients?|clientes?|mandant\w{0,3}|(?:unser\w{0,2}) kunde\w?|клиент\w{0,3}|заказчик\w{0,3}"
_OURS = r"(?:(?:our|my|the|a|new|unser\w{0,2}|наш\w{0,3}|notre|nuestro) ){0,2}"
_LINE_OF_BUSINESS = r"[ +_-](?:computing|segment|devices?|pcs?|processors?|software|assets|base|retention)\b"
CLIENT_WORD = re.compile(WHOLE.format(f"{_OURS}(?:{_CLIENT})(?!{_LINE_OF_BUSINESS})"), re.I)
_PRICE = r"(?:[a-z]{1,13} ){0,3}(?:[a-z]{1,3})?[$€£]?\d[\d.,]{0,12}[a-z]{0,7}(?: ?[$€£]| [a-z]{1,10}\.?){0,4}?"
DEAL_WORD = re.compile(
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
_NAMED_CLIENT = re.compile(
    rf"(?i:\b(?:(?:our|my|unser\w{{0,2}}|наш\w{{0,3}}|notre|nuestro) (?:{_CLIENT}|kunde\w?)(?: is)?,?|client:)) "
    rf"({_NAME})"
)
_LINKING = r"(?:[ :,*]{1,4}(?:of|for|with|on|to|is|are|the|its|rival|company|von|mit|der|die|de|компани\w+)){0,3}"
_PARTY_AFTER = re.compile(rf"{_LINKING}[ :,*]{{1,4}}({_NAME}(?:(?:,| and| or| und| и) {_NAME}){{0,4}})")
_PARTY_BEFORE = re.compile(rf"({_NAME}),?(?: (?:is|was|as|ist|the|a|an|our|its|their|main|zu)){{0,3}} $")
_NO_PARTY = re.compile(
    r"the|our|its|we|they|it|what|who|this|that|recent|new|revenue|sales|ebitda?|q\d|fy\d*|us|uk|eu|ai", re.I
)


class Relationship:
    def __init__(self, client: str) -> None:
        self._client = TermIndex(_spoken_names(client), "client")
        self._parties = TermIndex()
        self.is_at_stake = False
        """The task holds private material, or shows the relationship: a model may read the name nowhere."""

    @property
    def size(self) -> int:
        """Grows when another client, or another party to a deal, becomes known, and when the name is at stake."""
        return len(self._client) + len(self._parties) + self.is_at_stake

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

    def is_shown_by(self, text: str) -> bool:
        """Whether the text names the client and, anywhere else, a deal, a pitch, a fee or the word "client"."""
        if not (names := self.mentions(text)):
            return False
        rest = _blanked(text, names)
        return bool(CLIENT_WORD.search(rest) or self._speaks_of_a_deal(rest) or find_engagement(rest))

    def mentions(self, text: str) -> list[Finding]:
        return merge(find_terms(text, [self._client]))

    def in_query(self, query: str) -> list[Finding]:
        """What to take out: beside a deal, the client's name; beside "client", a pitch or a fee, those words."""
        names = self.mentions(query)
        if not names:
            return []
        rest = _blanked(query, names)
        words = [Finding(*match.span(), "client") for match in CLIENT_WORD.finditer(rest)]
        words = merge(words + find_engagement(rest))
        return merge(names + words) if self._speaks_of_a_deal(rest) else words

    def sentences_showing(self, text: str) -> Iterator[str]:
        sentences = sentences_of(text) if self.mentions(text) else []
        return filter(self.is_shown_by, sentences)

    def _speaks_of_a_deal(self, text: str) -> bool:
        return bool(DEAL_WORD.search(text) or find_terms(text, [self._parties]))


def _spoken_names(client: str) -> list[str]:
    return [client, without_legal_form(client), spoken_name(client)]


def _may_be_party(word: str) -> bool:
    return bool(word) and not _NO_PARTY.fullmatch(word)


def _blanked(text: str, names: list[Finding]) -> str:
    """A client called Target is not a target."""
    return replace(text, names, lambda name: " " * (name.end - name.start))
