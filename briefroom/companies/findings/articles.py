"""Facts, dated events and partnerships from running text: an encyclopedia article, a web page or a note."""

import re
from dataclasses import replace

from briefroom.companies.findings.leads import read_lead
from briefroom.companies.findings.prose import (
    date_in,
    is_intact,
    paragraphs_of,
    proper_nouns,
    whole_sentences,
    without_back_matter,
)
from briefroom.companies.findings.stated_facts import MAY_STATE_FACT, founding, named_chief, stated_facts
from briefroom.companies.findings.subjects import SentenceSubject, find_subject, is_party_to, names_a_relative
from briefroom.companies.mentions import Mentions
from briefroom.companies.profile import AsOf, Attribute, Findings, Quote
from briefroom.models import Document
from briefroom.text.patterns import lazy

RECENT_DAYS = 3 * 365
PARTNERSHIP_DAYS = 6 * 365
PARTNERSHIP = lazy(
    r"\b(?:partner(?:ship|ed|ing|s)?|collaborat\w+|joint venture|alliance|team(?:ed|s) up) (?:with|between)\b"
    r"|\b(?:announced|formed|signed|entered into|expanded) (?:[\w-]+ ){0,4}"
    r"(?:partnership|joint venture|alliance|collaboration"
    r"|(?:supply|framework|distribution|licensing) (?:agreement|deal))"
)
_NO_BUSINESS_TIE = lazy(
    r"\b(?:ended|ending|terminat|dissol|cancel|sued|lawsuit|former|sold|exit|withdr|until|rumou?r|buy)"
    r"|\b(?:employees|students|veterans|education)\b"
)
_NOT_IN_FORCE = lazy(
    r"\b(?:den(?:y|ie[sd]|ying|ial)|reject\w*|refus\w*|declined|rul(?:ed|es) out|call(?:ed|s) off|fell through|false"
    r"|untrue|scrap\w*|abandon\w*|suspend\w*|expired|collapsed|ends|reportedly|alleged\w*|speculat\w*|unconfirmed"
    r"|talks|consider(?:s|ed|ing)|no longer)\b"
)
_NOT_YET_MADE = lazy(
    r"\b(?:not?|never|[Nn]either|may|might|could|would|should|[Ii]f|whether|possible|potential|propos\w+|explor\w+"
    r"|seek\w*|sought|hop(?:e[sd]?|ing)|want\w*|weigh\w*|discuss\w*|negotiat\w*|fail\w*|previously|once)\b|n['’]t\b"
)
_EVENT = lazy(
    r"\b(?:acquired|bought|launched|announced|agreed|appointed|laid off|fined|invested|unveiled|released"
    r"|introduced|opened|resigned|stepped down|merged|spun off|recalled|ordered|settled|signed|completed|began|won)\b"
)
_OFFERS = lazy(r"\b(?:products?(?: lines?)?|offerings|brands|services) (?:\w+ ){0,2}includes?\b|\bbest known for")
_DIVISIONS = lazy(r"\b(?:divisions|segments|business (?:units|areas|lines))\b(?: of the company)? (?:are|include)")
_THE_COMPANY = lazy(r"\b(?:[Tt]he (?:company|group|firm)|It|Its)\b|, it |^Founded|^Headquartered")
_OPENS_WITH_DATE = lazy(r"(?:In|On|Im|Am|En|Le|El|В|\d)")
_RECENT_YEAR = lazy(r"\b(?:19[89]|20\d)\d\b")
_FIRST_HEADING = lazy(r"==|(?:Contents|History)$")
_LEAD_PARAGRAPHS = 8
_LONGEST_TEXT = 600_000


def from_article(document: Document, mentions: Mentions, *, language: str = "en", reference: bool = False) -> Findings:
    """A reference article is wholly about the company, so "the company" in its opening counts as naming it."""
    findings = Findings()
    # The day of an article's last edit says nothing of when a sentence in it was true.
    written = AsOf(document.published) if document.published and not reference else None
    lead_left = _LEAD_PARAGRAPHS if reference else 0
    for paragraph in paragraphs_of(without_back_matter(document.text[:_LONGEST_TEXT])):
        # The opening ends at the first heading below it. What stands above it is an info box.
        if lead_left < _LEAD_PARAGRAPHS and _FIRST_HEADING.match(paragraph):
            lead_left = 0
        in_lead, lead_left = lead_left > 0, lead_left - (len(paragraph) > 150)
        if not in_lead and not _worth_reading(paragraph, reference=reference):
            continue
        intact = is_intact(paragraph)
        previous = ""
        for sentence in whole_sentences(paragraph):
            follows_on, previous = in_lead and not names_a_relative(previous), sentence
            is_named = mentions.names_it(sentence) if reference else mentions.names_it_plainly(sentence)
            if is_named or (in_lead and _THE_COMPANY.search(sentence)):
                statement = Quote(sentence, document, date_in(sentence, within=16), language=language)
                if statement.when:
                    findings.quotes["dated"].append(statement)
                if intact:
                    _sort_sentence(findings, statement, mentions, written, in_lead=in_lead)
                if MAY_STATE_FACT.search(sentence):
                    findings.attributes += _facts(statement, mentions, written, in_lead=in_lead, follows_on=follows_on)
    if reference and (lead := read_lead(document.text, document.title)):
        findings.quotes["summary"].append(Quote(lead.sentence, document, language=language))
        defined = SentenceSubject(lead.sentence, 0, len(lead.names[0]))
        findings.attributes += [Attribute("name", document, lead.names[0]), *stated_facts(defined, document, written)]
    # A history names the present chief last.
    chiefs = [fact for fact in findings.attributes if fact.field == "ceo"]
    findings.attributes = [*chiefs[-1:], *(fact for fact in findings.attributes if fact.field != "ceo")]
    if reference and not document.published and (latest := latest_event(findings)):
        # An article with no date is no newer than the last thing that it tells of.
        findings.attributes = [
            fact if fact.when or not fact.text else replace(fact, when=latest) for fact in findings.attributes
        ]
    return findings


def latest_event(findings: Findings) -> AsOf | None:
    days = [statement.when.day for statement in findings.quotes["dated"] if statement.when]
    return AsOf(max(days).replace(month=1, day=1), "year") if days else None


def is_in_force(sentence: str, tie: re.Match[str]) -> bool:
    """Whether the partnership that `tie` found is stated as a fact: not denied, hoped for or over."""
    in_doubt = _NOT_IN_FORCE.search(sentence) or _NOT_YET_MADE.search(sentence, 0, tie.end())
    return not in_doubt and not _NO_BUSINESS_TIE.search(sentence)


def _worth_reading(paragraph: str, *, reference: bool) -> bool:
    stated = not reference and (MAY_STATE_FACT.search(paragraph) or PARTNERSHIP.search(paragraph))
    return bool(stated or _RECENT_YEAR.search(paragraph) or "founded" in paragraph or "incorporated" in paragraph)


def _sort_sentence(
    findings: Findings, statement: Quote, mentions: Mentions, written: AsOf | None, *, in_lead: bool
) -> None:
    sentence, statements = statement.text, findings.quotes
    when = statement.when if _OPENS_WITH_DATE.match(sentence) else None
    if tie := PARTNERSHIP.search(sentence):
        dated = date_in(sentence) or written
        is_usable = not dated.older_than(PARTNERSHIP_DAYS) if dated else statement.source.internal
        is_stated = is_usable and is_in_force(sentence, tie) and len(proper_nouns(sentence)) > 1
        if is_stated and is_party_to(sentence, tie, mentions):
            statements["partnerships"].append(replace(statement, when=dated))
    elif when and not when.older_than(RECENT_DAYS) and (statement.language != "en" or _EVENT.search(sentence)):
        statements["recent_developments"].append(statement)
    elif in_lead and _DIVISIONS.search(sentence):
        statements["public_products"].append(replace(statement, when=None))
    elif in_lead and _OFFERS.search(sentence):
        statements["key_products"].append(replace(statement, when=None))


def _facts(
    statement: Quote, mentions: Mentions, written: AsOf | None, *, in_lead: bool, follows_on: bool
) -> list[Attribute]:
    """Further down, an article tells of subsidiaries, rivals and past chiefs; little is taken there."""
    subject = find_subject(statement.text, mentions, follows_on=follows_on)
    facts = list(stated_facts(subject, statement.source, written)) if subject else []
    if chief := named_chief(statement.text, mentions, follows_on=follows_on):
        facts.append(Attribute("ceo", statement.source, chief, when=written))
    if in_lead:
        return facts
    facts = [fact for fact in facts if fact.field == "market_cap" or statement.source.internal]
    if statement.source.kind == "reference" and (told := founding(statement.text)) and mentions.is_its_name(told[0]):
        facts.append(Attribute("founded", statement.source, str(told[1])))
    return facts
