"""What a statement asserts: its kind, its quantities, and whose they are."""

import re
from dataclasses import dataclass, field
from functools import cached_property

from briefroom.evidence.check.clauses import Clause
from briefroom.evidence.check.periods import UNDATED, When, time_of
from briefroom.evidence.check.quantities import Quantity
from briefroom.evidence.check.sentences import read_sentence, trend_in
from briefroom.evidence.check.statements import Statement
from briefroom.evidence.check.tables import is_number, read_cell, read_heading
from briefroom.evidence.check.terms import (
    COST,
    NO_TERMS,
    Terms,
    looks_ahead,
    measures,
    narrowing_terms,
    proper_terms,
    terms_of,
    verb_terms,
    words_of,
)
from briefroom.models import ClaimKind
from briefroom.text.languages import guess_language
from briefroom.text.patterns import lazy, word_set

LONGEST_CLAIM = 3000

_WE = r"(?i)\b(?:we|i)(?:['’](?:d|ll|m|re|ve))?(?: \w+){0,2}? "
_ESTIMATE = lazy(
    rf"{_WE}(?:estimate|model|forecast|project|pencil|size|put|assume|calculate|reckon|guess|expect|anticipate)\b"
    r"|\b(?:our|my) (?:\w+[ -]){0,2}(?:estimates?|model\w*|case|forecasts?|numbers|sizing|scenario|maths?|analysis)\b"
    r"|\bassum(?:e[sd]?|ing|ptions?)\b|\billustrative|\bback[- ]of[- ]the|\bballpark|\bsuppos(?:e|ing)\b"
    r"|\((?:an? |rough )?(?:estimate[sd]?|est\.|estimation|estimación|оценка)\)|^\W*(?:rough )?estimate\b"
    r"|\b(?:base|bull|bear|downside|upside)[- ]case|\bschätz\w+|\bangenommen|\bannahme|оценива\w+|предполож\w+"
    r"|\bestimons|\bsupposant|\bestimamos|\bsuponiendo"
)
_SCENARIO = lazy(r"(?i)low|high|base|mid|bull|bear")
_MODAL = lazy(r"(?i)\b(?:if|would|could|might|should|könnten?|würden?)\b")
_JUDGEMENT = lazy(
    rf"{_WE}(?:think|believe|recommend|suggest|advise|see|view|doubt|suspect|prefer|favou?r|regard|consider|propose"
    r"|would|feel|worry|like|rate|read|urge|remain|question)\b"
    r"|\b(?:our|my) (?:\w+ )?(?:view|opinion|take|advice|read|sense|recommendation|judge?ment)\b"
    r"|\b(?:should|ought to|probably|arguably|perhaps|seems?|looks like|(?:un)?likely|worth \w+ing)\b"
    r"|^\W*(?:recommendation|action|suggestion|next step|advice|takeaway|so what|implication|opinion|idea|priority"
    r"|watch|ask|question|view|verdict|hypothesis)s?\W{0,3}:"
    r"|\b(?:empfehlen|sollten|рекоменду\w+|следует|recommandons|devrait|recomendamos|debería)\b"
)
# Words with which a writer weighs something up. They decide only for an uncited sentence that no source has.
_WEIGHING = word_set(
    "matters deserve deserves looks story lever opportunity priority issue threat attractive credible fragile overdue"
    " room watch thin hard easy better worse best worst weakest strongest too real important"
    " suggest suggests imply implies must needs wise factor compelling exposed vulnerable sustainable healthy"
    " cheap expensive impressive disappointing worrying resilient promising advantage moat therefore stress qualify"
)
_IMPERATIVES = word_set(
    "ask map test model review consider focus position prioritise prioritize broaden tighten probe explore build avoid"
    " check confirm start keep lead propose offer target benchmark assess prepare pitch raise reduce cut shift use"
    " watch monitor identify quantify validate negotiate diversify invest push open bring treat pilot run set let"
)
_OPENS_WITH_A_NOUN = lazy(
    r"\S+ (?:(?:\S+ ){0,2}(?:is|are|was|were|has|have|had|rose|fell|grew|\w{3,}ed)\b|of |[A-Z\d])"
)
_ATTRIBUTED = lazy(
    r"(?i)\b(?:says?|said|warn(?:s|ed)|states?|according to|management|guid(?:es|ance|ed|ing)|expects)\b"
)
_WORKED_OUT = lazy(
    r"(?i)\b(?:exclud\w+|ex-\w+|leaving out|stripping|without|combined(?! ratio)|together|across all|add(?:s|ed)? up"
    r"|cumulative|averag(?:ed|ing)|mid-?point|run[- ]rate|annuali[sz]ed|impl(?:y|ies|ied|ying)|pro forma|exceed(?:ed|s)"
    r"|net of|sum of|between them|in all|gap|over the (?:past|last)|ha(?:s|ve) since|the (?:rest|remainder)|difference"
    r"|left over|leaves|after (?:all|paying|deducting)|on (?:that|this) basis|^that (?:is|makes|comes)"
    r"|of the (?:\S+ )?(?:increase|growth|rise|decline|fall|drop|change)\b"
    r"|ratio of|per (?!(?:diluted |basic |common )?share|cent))"
)
_POINTS_BACK = lazy(r"(?:Its?|Th(?:at|is|ese|ey)|Together|The (?:segment|division|unit|business|figure))\b")
_PAST_TENSE = lazy(
    r"\b(?:was|were|had|rose|fell|grew|spent|paid|made|came|hit|took|built|bought|sold|won"
    r"|(?!adjusted|diluted|based|united|limited|advanced)[a-z]{3,}ed)\b"
)
_POSSESSOR = lazy(
    r"(?:In [^,]*, )?((?:[A-Z][\w&.-]* ?){1,3})(?:['’]s? |(?<= )(?:had|reported|generated|posted) (?:\w+ ){0,2}of )"
)
_THE_COMPANY = lazy(r"^The (?:bank|lender|retailer|\w+maker) (?=\w+ed |has |cut |had )")
_ENUMERATOR = lazy(r"^(?:\d{1,2}(?:\.\d{1,2})*[.)]|\d\.\d(?= [A-Z])) ")


@dataclass(eq=False)
class Assertion:
    statement: Statement
    text: str
    language: str
    clauses: list[Clause]
    quantities: list[Quantity]
    trends: list[Quantity]
    terms: Terms
    context: Terms
    """Its headings, and what "it" stands for."""
    owner: Terms
    """The company that it is about, if a source is about that one."""
    kind: ClaimKind = "fact"
    supposed: set[Quantity] = field(default_factory=set)
    """The figures that it assumes, proposes or foresees."""

    @property
    def is_opinion(self) -> bool:
        return self.kind in ("estimate", "judgement")

    @property
    def weighs_up(self) -> bool:
        words = words_of(self.text)
        is_bare = not (self.statement.cited or self.statement.in_table or self.quantities or self.is_past)
        return is_bare and bool(_WEIGHING.intersection(words) or _IMPERATIVES.intersection(words[:1]))

    @cached_property
    def times(self) -> list[When]:
        return [when for clause in self.clauses for when in clause.times if when.year]

    @cached_property
    def names(self) -> Terms:
        """What a source must have too: proper names, and words that narrow a measure, as in "pump revenue"."""
        whole = self.statement.full_text[:LONGEST_CLAIM]
        narrowing = narrowing_terms(whole) if self.clauses else self.terms - measures(self.terms) - {COST}
        proper = NO_TERMS if self.language == "de" else proper_terms(self.text)
        return proper | narrowing if self.language == "en" else proper

    @cached_property
    def verbs(self) -> Terms:
        return verb_terms(self.text, self.language)

    @cached_property
    def is_past(self) -> bool:
        return bool(_PAST_TENSE.search(self.text)) and not looks_ahead(self.text)

    @cached_property
    def is_worked_out(self) -> bool:
        """It says that it leaves something out or puts things together, so no one line need state it."""
        return bool(_WORKED_OUT.search(self.statement.full_text[:LONGEST_CLAIM]))

    @cached_property
    def possessor(self) -> Terms:
        """ "Acme" in "Acme's revenue". A source that names no company is taken to be about that one."""
        if self.statement.in_table:
            names = [label for label in (self.statement.row, self.statement.column) if label.istitle()]
        else:
            names = [found[1]] if (found := _POSSESSOR.match(self.text)) else []
        return next(
            (terms for terms in map(terms_of, names) if terms <= self.terms and terms and not measures(terms)), NO_TERMS
        )


def read_assertion(statement: Statement, language: str, companies: Terms, number_names: frozenset[str]) -> Assertion:
    """`language` is the document's, and `companies` are those that the sources are about."""
    text = _THE_COMPANY.sub("The firm ", _ENUMERATOR.sub("", statement.asserted[:LONGEST_CLAIM]))
    language = guess_language(statement.full_text[:LONGEST_CLAIM], language)
    clauses = [] if statement.is_labelled and is_number(text) else read_sentence(text, language, number_names)
    quantities = (
        [clause.quantity for clause in clauses if clause.quantity] if clauses else _in_cell(statement, language)
    )
    labels = read_heading(statement.row).terms | read_heading(statement.column).terms
    terms = labels.union(*(clause.terms for clause in clauses))
    before = terms_of(statement.preceding.rstrip(" .").rpartition(". ")[2] if _POINTS_BACK.match(text) else "")
    frames = [terms_of(statement.antecedent), before, *map(terms_of, [statement.corner, *statement.headings[::-1]])]
    owner = next((named & companies for named in (terms, *frames) if named & companies), NO_TERMS)
    trends = [one for clause in clauses if (one := trend_in(clause))]
    assertion = Assertion(statement, text, language, clauses, quantities, trends, terms, NO_TERMS.union(*frames), owner)
    _fill_in(assertion, labels if clauses else NO_TERMS, frames[0] or measures(before))
    _classify(assertion)
    return assertion


def _in_cell(statement: Statement, language: str) -> list[Quantity]:
    frames = [read_heading(text) for text in (statement.corner, *statement.headings[-1:])]
    row, topic = read_heading(statement.row), measures(frames[0].terms)
    quantities = read_cell(statement.asserted, row, read_heading(statement.column), frames, language)
    for quantity in quantities:
        if re.search(r"(?i)\bshare$", statement.row) and quantity.unit == "percent" and topic:
            quantity.name, quantity.base = row.terms - terms_of("share"), topic
        elif not measures(quantity.name):
            quantity.name |= topic or read_heading(statement.antecedent).terms
        quantity.hedge, quantity.other_values = "about" if re.match(r"~|c\.|≈", statement.text) else "", ()
    return quantities


def _fill_in(assertion: Assertion, labels: Terms, subject: Terms) -> None:
    """A row, a column and the headings tell what the sentence leaves open: the measure and the year."""
    statement = assertion.statement
    # A document's title may be dated for when it was written. A slide's or a section's is for what it shows.
    headings = statement.headings[1:] or [one for one in statement.headings if not time_of(one).end]
    titles = [statement.row, statement.column, statement.antecedent, *headings[::-1]]
    frame = next(filter(None, map(time_of, titles)), UNDATED)
    for one in assertion.trends:
        one.when = one.when or next(iter(assertion.times), UNDATED)
    for one in [*assertion.quantities, *assertion.trends]:
        one.name = one.name or labels or subject or measures(assertion.context)
        one.name |= NO_TERMS if measures(one.name) else measures(labels)
        one.context |= labels
        if not (one.when.year or one.is_comparison or one.is_guidance):
            one.when = one.when.within(frame)
        one.settle_name()


def _classify(assertion: Assertion) -> None:
    """An estimate has figures and says that they are supposed. A judgement opines, advises or asks."""
    statement, text = assertion.statement, assertion.text
    sentence = text.removeprefix(f"{statement.label}:").strip()
    is_advice = sentence.partition(" ")[0].lower() in _IMPERATIVES and not _OPENS_WITH_A_NOUN.match(sentence)
    is_advice &= not statement.in_table
    is_question = text.rstrip("\"'”») ").endswith(("?", "？"))
    # "It warns that tariffs could hurt sales [1]" reports what a source says.
    is_reported = (_ATTRIBUTED.search(text) and not re.search(_WE, text)) or text.startswith(("“", '"'))
    says_so = not is_reported and _ESTIMATE.search(f"{text} ; {statement.row} ; {statement.column}")
    # Figures without a source of their own go on with the estimate before them, or above them.
    if assertion.quantities and not (says_so or statement.cited):
        around = " ; ".join([statement.preceding, statement.corner, *statement.headings[-1:]])
        says_so = _ESTIMATE.search(around) or _SCENARIO.fullmatch(statement.column)
    modal = None if is_reported or (statement.cited and not assertion.quantities) else _MODAL.search(text)
    is_small_talk = len(words_of(text)) < 3 and not (statement.cited or statement.is_labelled or assertion.quantities)
    if assertion.quantities and (says_so or modal) and not (is_question or is_advice):
        assertion.kind = "estimate"
    elif says_so or modal or is_advice or is_question or is_small_talk or (not is_reported and _JUDGEMENT.search(text)):
        assertion.kind = "judgement"
    else:
        return
    # What stands before "if" or "could" is put as a fact, and so is a figure with a citation of its own.
    opens = 0 if is_advice or says_so else modal.start() if modal else len(text)
    ends = {clause.quantity: clause.end for clause in assertion.clauses}
    for one in assertion.quantities:
        is_small_count = one.unit == "number" and one.size < 1000
        is_cited = re.search(rf"{re.escape(one.text)}(?: [\w-]+){{0,4}} ?\[\d+\](?!\W*$|\[)", statement.written)
        if (ends.get(one, len(text)) > opens or is_small_count) and (one.is_assumed or not is_cited):
            assertion.supposed.add(one)
    assertion.trends = [one for one in assertion.trends if one.end <= opens and one.when.year]
