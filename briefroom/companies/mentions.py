"""Whether a text is about this company, and not about another with a like name or one that mentions it in passing."""

import re
from collections.abc import Iterable

from briefroom.companies.grammar import is_english, is_title_case, stands_alone
from briefroom.models import Document
from briefroom.research.subject import title_line
from briefroom.text.names import DESCRIPTORS, LEGAL_FORMS, parse_name, short_name
from briefroom.text.patterns import lazy

_LEAD_CHARACTERS = 600
_READ_CHARACTERS = 60_000
_CHARACTERS_PER_MENTION = 1500
_MENTIONS_PER_PLAIN_ONE = 4
_NEXT_WORD = lazy(r",? (?:& )?([A-Z]\w*|plc)(?:\.(?= [a-z(]|[,'’]))?")
_NEXT_WORDS = lazy(r"(?:[ -][A-Z][\w&]*){1,3}")
_COMPANY_ENDINGS = {*LEGAL_FORMS, "group", "holdings", "reit", "trust"} - {"as", "co", "company", "se"}
_BUSINESS = lazy(
    r"\b(?:compan|revenue|sales|profit|earning|shares|stock|invest|market|customer|ceo|chief|executive|acqui|launch"
    r"|partner|announc|product|employ|deal|regulat|plant|factory|unternehm|konzern|umsatz|firma|herstell|chef|entrepr"
    r"|société|groupe|empresa|compañ|компани|выручк|корпорац)",
    re.I,
)


class Mentions:
    def __init__(self, names: Iterable[str], namesakes: Iterable[str] = ()) -> None:
        names = list(names)
        own = {parse_name(name) for name in names}
        self._keys = {key for name in own for key in (name.key, name.core)}
        self._own_words = {word for name in own for word in name.words}
        spellings = {
            spelling
            for name in names
            for spelling in (_spelling(short_name(name).split()), _spelling(_without_descriptors(short_name(name))))
        }
        self._pattern = _any_of(spelling for spelling in spellings if len(spelling) > 2 or len(spellings) == 1)
        others = [parse_name(name) for name in namesakes]
        others = [name for name in others if name.key not in self._keys]
        # "Siemens Energy" gives a namesake away as well as its whole name does.
        openings = [name.words[:count] for name in others for count in range(2, len(name.words) + 1)]
        openings = [words for words in openings if not self._own_words.issuperset(words)]
        self._namesakes = _any_of(_spelling(words) for words in openings if self._pattern.search(" ".join(words)))

    def names_it(self, text: str) -> bool:
        return bool(self._count(text)[0])

    def names_it_plainly(self, text: str) -> bool:
        """As the company, and not as a word in the name of something else."""
        return any(stands_alone(text, *span) for span in self.spans(text))

    def spans(self, text: str) -> list[tuple[int, int]]:
        """Where the text names the company, each time with its legal form."""
        endings = {*self._own_words, *LEGAL_FORMS, "group", "holdings"} - {"as"}
        spans = []
        for start, end in self._find(text)[0]:
            while (word := _NEXT_WORD.match(text, end)) and word[1].lower() in endings:
                end = word.end()
            spans.append((start, end))
        return spans

    def is_its_name(self, text: str) -> bool:
        return parse_name(text).key in self._keys

    def is_subject_of(self, document: Document) -> bool:
        text = document.text[:_READ_CHARACTERS]
        title = re.sub(r"_|\.\w{2,4}$", " ", document.title)
        if document.internal:
            # A file's name is often short for the title on its first line.
            title = f"{title.replace('-', ' ').title()}: {title_line(text)}"
        in_title, namesakes_in_title = self._count(title)
        in_text, namesakes_in_text = self._count(text)
        if (namesakes_in_title and not in_title) or (namesakes_in_text and namesakes_in_text >= in_text):
            return False
        if not document.internal and not (_BUSINESS.search(f"{title} {text}") and self._means_the_company(title, text)):
            return False
        if in_title:
            return not self._titled_as_namesake(title, text)
        lead = text[: _LEAD_CHARACTERS * (5 if document.internal else 1)]
        if document.internal and len(text) == _READ_CHARACTERS:
            # An annual report names its company on the cover, and then says "we".
            return self.names_it(lead) and in_text >= 10
        opens_with_it = self.names_it(lead[:60]) and len(text) < _CHARACTERS_PER_MENTION
        return opens_with_it or (self.names_it(lead) and in_text >= max(3, len(text) / _CHARACTERS_PER_MENTION))

    def _means_the_company(self, title: str, text: str) -> bool:
        """A page on a racing team or a missile that bears the name seldom uses the name on its own."""
        english = is_english(f"{title} {text[:_LEAD_CHARACTERS]}")
        alone = [stands_alone(text, *span, english=english) for span in self.spans(text)]
        if alone and sum(alone) * _MENTIONS_PER_PLAIN_ONE >= len(alone):
            return True
        # A headline may have a capital on every word, so that only the text can tell a verb from a name.
        plain_title = any(stands_alone(title, *span, english=english) for span in self.spans(title))
        return plain_title or (not alone and is_title_case(title) and not self._is_followed_by_of(title))

    def _is_followed_by_of(self, title: str) -> bool:
        return any(title[end:].lower().startswith(" of ") for _, end in self.spans(title))

    def _count(self, text: str) -> tuple[int, int]:
        """Mentions of the company, and of its namesakes."""
        ours, others = self._find(text)
        return len(ours), others

    def _find(self, text: str) -> tuple[list[tuple[int, int]], int]:
        theirs = [match.span() for match in self._namesakes.finditer(text) if not match[0].islower()]
        taken = {position for start, end in theirs for position in range(start, end)}
        named = [
            match for match in self._pattern.finditer(text) if match.start() not in taken and not match[0].islower()
        ]
        ours = [match.span() for match in named if not self._longer_company_name(text, match)]
        return ours, len(named) - len(ours) + len(theirs)

    def _longer_company_name(self, text: str, match: re.Match[str]) -> str:
        """The name, if the mention only opens another company's, as in "Apple Leisure Group"."""
        following = _NEXT_WORDS.match(text, match.end())
        words = following[0].replace("-", " ").split() if following else []
        for count, word in enumerate(words):
            if word.lower() in _COMPANY_ENDINGS:
                own = self._own_words | DESCRIPTORS
                is_ours = all(earlier.lower() in own for earlier in words[:count])
                return "" if is_ours else " ".join([match[0], *words[:count]])
        return ""

    def _titled_as_namesake(self, title: str, text: str) -> bool:
        """The title says "Siemens Healthineers", and the text shows that to be a company of its own."""
        longer = {self._longer_company_name(text, match) for match in self._pattern.finditer(text)} - {""}
        for name in longer:
            title = title.replace(name, "")
        return not self.names_it(title)


def _without_descriptors(name: str) -> list[str]:
    words = name.split()
    while len(words) > 1 and words[-1].lower() in DESCRIPTORS:
        words.pop()
    return words


def _spelling(words: Iterable[str]) -> str:
    """A pattern for the name, whatever stands between its parts. An s may follow an apostrophe, as in McDonald's."""
    parts = [part for word in words for part in re.findall(r"[^\W_]+", word) if part.lower() != "and"]
    return r"(?:\W{0,3}| and )".join(re.sub(r"(?<=\w)[sS]$", "['’]?s", part) for part in parts)


def _any_of(patterns: Iterable[str]) -> re.Pattern[str]:
    listed = sorted(set(filter(None, patterns)), key=len, reverse=True)
    return re.compile(rf"(?<!\w)(?:{'|'.join(listed) or '(?!)'})(?!\w)", re.I)
