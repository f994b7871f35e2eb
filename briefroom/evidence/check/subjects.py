"""Which company a source is about."""

import re
from collections import Counter
from collections.abc import Iterator

from briefroom.evidence.check.terms import BASES, NO_TERMS, Terms, proper_terms, terms_of
from briefroom.models import Source
from briefroom.text.names import LEGAL_FORM, without_legal_form
from briefroom.text.patterns import lazy

OPENING = 3000

_REGISTRANT = lazy(r"(?i)([^\n|]{2,80})[\s|*#-]*\(\s?exact name of registrant")
_LEGAL_NAME = lazy(rf"(?:^| [-–—|] )((?:[A-Za-z][\w&.-]*,? ){{1,4}}{LEGAL_FORM})")
_OPENING_NAME = lazy(rf"((?:[A-Z][\w&-]*,? ?){{1,3}})(?:['’]s |(?<= ){LEGAL_FORM}|(?<= )(?i:reports|announces) )")
NO_COMPANY = terms_of(
    "results financial statements facts data news press release profile overview wikipedia wikidata sec edgar filing"
    " form report investor relations notes memo market stock price products services new key top page integrated pdf"
    " htm html md txt docx xlsx pptx xbrl source scan draft final summary review table contents sample record briefroom"
)


def subject_of(source: Source) -> Terms:
    """The company that it is about: the one on its cover, or else a name of its title that its text bears out."""
    title, opening = source.title, source.text[:OPENING]
    at = source.text[: 2 * OPENING].lower().find("exact name of registrant")
    if at > 0 and (cover := _REGISTRANT.search(source.text, max(at - 200, 0), at + 30)):
        return terms_of(without_legal_form(cover[1].strip(" *#")))
    if not title or title == source.url or (source.internal and re.search(r"\.\w{2,4}\b", title)):
        named = terms_of(title.replace("_", " ")) & proper_terms(f"of {opening}".replace("\n", " of "))
        first_line = opening.lstrip("# \n").partition("\n")[0]
        if not named - NO_COMPANY and re.search(r"(?i)annual report|geschäftsbericht", first_line):
            named = proper_terms(f"of {first_line}")
        if not named - NO_COMPANY and (lead := _OPENING_NAME.match(first_line)):
            named = terms_of(lead[1])
        return frozenset(term for term in named - NO_COMPANY if term.isalpha() and f" {term} " not in opening)
    legal = _LEGAL_NAME.search(title)
    words = without_legal_form(legal[1]) if legal else re.split(r"[:,(|]| [-–—] | [a-z\d]", title)[0]
    is_headline = title[len(words) + 1 :][:1].islower() and terms_of(title[len(words) :]) - NO_COMPANY
    if is_headline and words.partition(" ")[0].rstrip("'’s") not in source.text:
        return NO_TERMS  # A headline's first word, such as "Pump" in "Pump makers struggle".
    return frozenset(term for term in terms_of(words) - NO_COMPANY if term[0].isalpha())


def usual_names(source: Source) -> Iterator[Terms]:
    """The names that its opening uses most, the commonest first."""
    opening = source.text[: 2 * OPENING]
    counts = Counter(word for word in re.findall(r"\b[A-Za-z][A-Za-z&]{2,}", opening) if word != word.lower())
    counts.update(re.findall(rf"\b([A-Z]\w+) (?:Group\b|{LEGAL_FORM})", opening) * 3)
    names = (
        terms_of(word) for word, count in counts.most_common(30) if count > 2 and f" {word.lower()} " not in opening
    )
    return (name for name in names if name and all(map(str.isalpha, name)) and not name & (NO_COMPANY | BASES))
