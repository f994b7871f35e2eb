"""Reads one figure by the clause that it stands in."""

from briefroom.evidence.check.language import cues, vocabulary
from briefroom.evidence.check.language.cues import Hedge
from briefroom.evidence.check.language.names import owners_in
from briefroom.evidence.check.language.terms import (
    MEASURES,
    Terms,
    direction_of,
    measure,
    placed_terms,
    terms_of,
    words_of,
)
from briefroom.evidence.check.reading.dating import date_clause
from briefroom.evidence.check.reading.mentions import NO_TERMS, Mention, Role, sign_of
from briefroom.evidence.check.reading.sentence import Sentence
from briefroom.text.figures import Figure
from briefroom.text.words import WORD

_NOT_NARROWING = terms_of("employee time net permanent cash")
_RATIOS = terms_of("margin, share, net margin, operating margin, gross margin")
_LOOK_BACK = 60
_LONG_LOOK_BACK = 90
_MEASURE_REACH = 4
_LONG_LEAD = 6
_OWNER_REACH = 6


def clause_break(bare: str, start: int, end: int) -> int:
    gap = bare[start:end]
    if (own := cues.OWN_MOVE.search(gap)) and terms_of(own["subject"]) and not cues.CLAUSE_BREAKS[0].search(gap):
        return start + own.start()
    patterns = (*cues.CLAUSE_BREAKS, cues.HEDGE)
    return next((start + match.start() for pattern in patterns if (match := pattern.search(gap))), end)


def read_clause(sentence: Sentence, figure: Figure, start: int, end: int, as_claim: bool) -> Mention:
    before, rest = sentence.bare[start : figure.start], sentence.bare[figure.end : end]
    if terms_of(own_part := cues.NEW_SUBJECT.split(before)[-1]):
        before = own_part
    after = cues.EXPLANATION.split(rest, maxsplit=1)[0]
    hedge = cues.HEDGE.search(before[-_LOOK_BACK:])
    lead = before[: len(before) - len(hedge[0]) if hedge else None][-_LONG_LOOK_BACK:]
    last_phrase = before.rpartition(", ")[2]
    words = words_of(last_phrase if terms_of(last_phrase) else before)[-12:] + words_of(after)[:4]
    subject = _last_phrases(cues.LONG_ASIDE.sub("", before)) if as_claim else before
    mention = Mention(figure, terms_of(f"{subject} {after}"), sentence.terms, currency=figure.currency)
    mention.measure, mention.qualifier = _measure(before, after, figure)
    if as_claim and cues.DEFINITE.search(before) and after.startswith(" in ") and terms_of(after):
        # In "profits depend on the $5 million in fees", the words after the figure say what it is.
        mention.label, (mention.measure, mention.qualifier) = terms_of(after), _measure("", after, figure)
    if not mention.measure and figure.currency and (earned := cues.EARNED.search(before)):
        mention.measure = measure("net income")
        mention.label = mention.label - terms_of(earned[0]) | {mention.measure}
    if figure.kind == "number" and not figure.currency:
        following = dict(placed_terms(words_of(after)[:4]))
        mention.noun = following.get(0, "")
        mention.counted = frozenset(following.values()) if mention.noun else NO_TERMS
    setting = cues.SETTING.match(before)
    near = " ".join(after.split(" ")[:_OWNER_REACH]) if as_claim else after
    mention.owners = owners_in(before[setting.end() if setting else 0 :] + near)
    mention.hedge = next((name for name in cues.HEDGES if hedge and hedge[name]), _hedge_after(rest))
    is_subject = not start and cues.CHANGE_AS_SUBJECT.match(before) and cues.COPULA.search(lead)
    mention.role = "change" if is_subject else _role(lead, after)
    comparison = cues.EARLIER.search(lead)
    mention.earlier = bool(comparison or (start and mention.role != "change" and cues.YEAR_BEFORE.search(after)))
    if (
        comparison
        and comparison[0].lower().startswith(("von", "с ", "desde"))
        and not cues.LEADS_ON.search(sentence.bare)
    ):
        comparison, mention.earlier = None, False  # "Ein Umsatz von 5" is "sales of 5".
    mention.direction = 1 if lead.endswith("+") else direction_of(words_of(before) if is_subject else words)
    mention.sign = sign_of(figure, words, mention.measure)
    if figure.currency and cues.LOSS_AFTER.match(rest):
        mention.sign = -1
    if mention.sign < 0 and "improv" in " ".join(words):  # A loss improves by falling.
        mention.direction = 0
    mention.forecast = not vocabulary.FORECASTS.isdisjoint(words_of(cues.ASIDE.sub(" ", before)))
    if figure.kind == "percent" and (mention.role == "level" or comparison) and _is_growth(sentence.bare, figure):
        mention.role, mention.direction = "change", -1 if figure.number < 0 else 1
    mention.is_share = figure.kind == "percent" and mention.role != "change" and bool(cues.SHARE_OF.match(rest))
    mention.is_name = bool(
        figure.currency
        and cues.DEFINITE.search(sentence.bare, max(figure.start - 8, 0), figure.start)
        and placed_terms(words_of(rest)[:1])
    )
    mention.clause = sentence.text[figure.start - len(before) : figure.end + len(after)]
    # In "In 2024 sales rose from 5 to 6", the year is not that of the 5.
    opening = figure.start - len(comparison[0]) if comparison else start
    in_brackets = cues.DATE_IN_BRACKETS.match(sentence.bare, figure.end)
    date_clause(mention, sentence, opening, end, in_brackets.end() if in_brackets else figure.end + len(after))
    return mention


def _is_growth(bare: str, figure: Figure) -> bool:
    """It follows the word "growth", and nothing else that it could measure stands between them."""
    *earlier, since = cues.GROWTH.split(bare[: figure.start])
    terms = terms_of(since)
    return bool(earlier) and len(terms) <= 2 and terms.isdisjoint(_RATIOS)


def _hedge_after(rest: str) -> Hedge:
    bound = cues.BOUND_AFTER.match(rest)
    return "" if not bound else "under" if bound["under"] else "over"


def _last_phrases(text: str) -> str:
    """Of a long lead-in, the end: the rest is about other things."""
    if len(terms_of(text)) <= _LONG_LEAD:
        return text
    starts = [joint.end() for joint in cues.PHRASE_JOINT.finditer(text)]
    return next((text[start:] for start in reversed(starts) if len(terms_of(text[start:])) >= 3), text)


def _role(lead: str, after: str) -> Role:
    if cues.CHANGE_BEFORE.search(lead):
        return "change"
    level = bool(cues.LEVEL_BEFORE.search(lead))
    if (change := cues.CHANGE_AFTER.match(after)) and not (level and change[0].endswith(("up", "down"))):
        return "change"
    return "level" if level else ""


def _measure(before: str, after: str, figure: Figure) -> tuple[str, Terms]:
    """The measure named right after the figure ("5 million in sales"), or else the last one shortly before it."""
    before = cues.ASIDE.sub(" ", before)
    preceding, following = _measures(before), _measures(after)
    if preceding and sum(at > preceding[-1][0] for at, _ in placed_terms(words_of(before))) > _MEASURE_REACH:
        preceding = []
    if following and following[0][0] <= 3:
        # "Profit of 5 on sales of 50" and "25% of sales" do not give the sales.
        is_base = words_of(after)[0] in ("of", "on", "from", "for") and (bool(preceding) or figure.kind != "number")
        if not is_base:
            return following[0][1:]
    return preceding[-1][1:] if preceding else ("", NO_TERMS)


def _measures(text: str) -> list[tuple[int, str, Terms]]:
    """Each measure in the text, with its place among the words and the words that narrow it."""
    text = text.lower()
    matches = list(WORD.finditer(text))
    words = [match[0] for match in matches]
    placed = dict(placed_terms(words))
    found = []
    for index, term in placed.items():
        if term in MEASURES:
            qualifier, at = set(), index - 1
            while at in placed and text[matches[at].end() : matches[at + 1].start()] in (" ", "-"):
                if (
                    cues.VERB_ENDING.search(words[at])
                    or cues.VERB_ENDING.search(words[index])
                    or words[index] == "employs"
                ):
                    break
                qualifier.add(placed[at])
                at -= 1
            found.append((index, term, frozenset(qualifier) - _NOT_NARROWING))
    return found
