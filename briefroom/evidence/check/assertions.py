"""What a statement asserts: its figures, names and words, completed from its headings and its table."""

from dataclasses import dataclass, replace
from itertools import pairwise

from briefroom.evidence.check.language import cues
from briefroom.evidence.check.language.names import names_in
from briefroom.evidence.check.language.terms import MEASURES, Terms, direction_of, measure, terms_of, words_of
from briefroom.evidence.check.language.timing import TimeScope
from briefroom.evidence.check.reading.mentions import NO_TERMS, Mention, only_measure, sign_of
from briefroom.evidence.check.reading.prose import read_sentence
from briefroom.evidence.check.reading.sentence import Sentence
from briefroom.evidence.check.statements import Statement
from briefroom.evidence.check.tables.cells import CHANGE
from briefroom.text.dates import read_dates
from briefroom.text.languages import guess_language
from briefroom.text.patterns import lazy
from briefroom.text.units import currency_in, scales_in, without_unit_notes

_LONGEST = 3000
_COMPOUND_FROM = 10
_RESTATES = lazy(r"Th(?:at|is) (?:is|was|represents|marks|amounts to) ")
_NAME = r"[A-Z][\w&-]*(?: [A-Z][\w&-]*){0,3}"
_BYSTANDER = lazy(rf"(?<!compared )\b(?:with|from|against|[Uu]nlike) {_NAME}|\b{_NAME}['’]s\b(?![^\x01]*\x01)")


@dataclass(slots=True)
class Assertion:
    statement: Statement
    sentence: Sentence
    language: str
    terms: Terms
    """Of the sentence, and of its row and column."""
    context: Terms
    """Of the headings over it."""
    names: Terms
    subject: Terms
    """The company that it is about, where the sources' titles name that company."""
    untested: tuple[str, ...] = ()
    """Words such as "doubled", which the sources neither use nor have figures for."""

    @property
    def figures(self) -> list[Mention]:
        return self.sentence.mentions

    @property
    def has_digits(self) -> bool:
        """It has a figure other than a count in words."""
        return any(not mention.is_loose_count and not mention.span for mention in self.figures)

    @property
    def is_compound(self) -> bool:
        """It says several things, so the words next to a figure may well belong to a neighbouring phrase."""
        return len(self.terms) >= _COMPOUND_FROM or (len(self.figures) > 2 and len(self.terms) >= _COMPOUND_FROM - 3)

    def said_of(self, claimed: Mention) -> Terms:
        """The terms that may say what a figure is. Those after its clause do not."""
        return self.context | claimed.label | terms_of(self.sentence.bare[: claimed.figure.start])

    @property
    def is_too_long(self) -> bool:
        return len(self.statement.text) > _LONGEST


def read_assertion(statement: Statement, language: str, companies: Terms, cited: Terms = NO_TERMS) -> Assertion:
    """`language` is the document's. `companies` holds whom the sources are about, and `cited` whom its own are."""
    language = guess_language(statement.full_text, language)
    text = statement.asserted[:_LONGEST]
    sentence = read_sentence(text, language, as_claim=True)
    names = NO_TERMS if language == "de" else names_in(sentence.bare) | _names_of_cell(statement, sentence)
    context = terms_of(" ; ".join([*statement.headings, statement.antecedent, statement.corner]))
    assertion = Assertion(statement, sentence, language, sentence.terms, context, names, NO_TERMS)
    if statement.in_table:
        _place_in_table(assertion)
    companies -= _bystanders(sentence)
    nearest_first = [assertion.terms, *map(terms_of, [statement.antecedent, *reversed(statement.headings)])]
    assertion.subject = next((terms & companies for terms in nearest_first if terms & companies), NO_TERMS)
    heading = (
        read_sentence(statement.headings[-1][:200], language) if statement.headings and sentence.mentions else None
    )
    for mention in sentence.mentions:
        if statement.only_figures:  # Most of the words of a question or a heading do not describe the figure.
            following = terms_of(" ".join(words_of(mention.clause.partition(mention.figure.text)[2])[:3]))
            mention.label &= MEASURES | mention.qualifier | names | companies | following | {measure("margin")}
        mention.owners = (
            mention.owners or (mention.label - mention.qualifier - MEASURES or mention.qualifier) & companies
        )
        if heading and len(statement.headings) > 1 and len(heading.when.years) == 1 and not mention.earlier:
            mention.when = mention.when.within(TimeScope(heading.when.periods))
        if not assertion.terms & MEASURES and mention.role == "change" and _RESTATES.match(text):
            mention.measure = only_measure(terms_of(statement.preceding.rstrip(" .").rpartition(". ")[2]))
            mention.label |= {mention.measure} - {""}
        if heading and not mention.label - companies:
            mention.label |= heading.terms & MEASURES
            mention.measure = only_measure(mention.label)
    _widen_comparisons(sentence, cited)
    return assertion


def _widen_comparisons(sentence: Sentence, companies: Terms) -> None:
    """In "Acme's margin is higher (6% against 3%)", the 3% may be that of any company whose source is cited."""
    for first, second in pairwise(sentence.mentions):
        is_bare = cues.VERSUS.fullmatch(sentence.bare, first.figure.end, second.figure.start)
        if is_bare and first.owners == second.owners and NO_TERMS < first.owners < companies and not second.when.years:
            second.owners, second.label, second.earlier = companies, second.label | companies, False
            first.direction = second.direction = first.direction if first.role == "change" else 0


def _bystanders(sentence: Sentence) -> Terms:
    """The names that a sentence with figures only mentions: a partner, a customer, or the owner of something else."""
    if not sentence.mentions:
        return NO_TERMS
    owners = NO_TERMS.union(*(mention.owners for mention in sentence.mentions))
    return sentence.terms - terms_of(_BYSTANDER.sub(" ", sentence.bare)) - owners


def _names_of_cell(statement: Statement, sentence: Sentence) -> Terms:
    short = statement.in_table and len(sentence.terms) == 1
    return names_in(sentence.bare, opens_sentence=False) if short else NO_TERMS


def _place_in_table(assertion: Assertion) -> None:
    statement = assertion.statement
    text = f"{statement.row[:200]} ; {statement.column[:200]}"
    frame = read_sentence(text, assertion.language)
    label = terms_of(without_unit_notes(frame.bare))
    assertion.terms |= label
    units = [text, statement.corner, *statement.headings[-1:]]
    words, corner = words_of(text), TimeScope(tuple(read_dates(statement.corner[:200])))
    for position, mention in enumerate(assertion.figures):
        figure = mention.figure
        mention.label |= label
        mention.measure = mention.measure or only_measure(label)
        if not mention.earlier:
            mention.when = mention.when.within(frame.when).within(corner)
        if position == 0 and (CHANGE.search(text) or direction_of(words)):
            mention.role = "change"
            mention.direction = mention.direction or (
                -1 if figure.number < 0 or figure.bracketed else direction_of(words) or 1
            )
        if statement.text.strip("() ") == figure.text:
            mention.sign = sign_of(figure, words, mention.measure, in_table=figure.bracketed)
        if figure.kind == "number" and not figure.scale and "%" in text:
            mention.figure = replace(figure, kind="percent")
        elif figure.kind == "number" and not figure.scale and not mention.measure.endswith(("employees", "share")):
            mention.scales = next(filter(None, map(scales_in, units)), (0,))[:1]
            mention.currency = figure.currency or next(filter(None, map(currency_in, units)), None)
