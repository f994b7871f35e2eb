"""Reads a sentence into clauses, each with at most one quantity.

"Net sales rose 4% to $9.1bn in FY24" gives a change of +4% and a level of USD 9.1 billion, both of {revenue} in 2024.
"""

import re
from collections.abc import Container, Iterator
from itertools import pairwise

from briefroom.evidence.check.clauses import COMPARES, POSSESSIVE, Clause
from briefroom.evidence.check.dating import date_figures
from briefroom.evidence.check.periods import DURATION, UNDATED, YEAR_BEFORE, dates_in, read_times, two_periods_in
from briefroom.evidence.check.quantities import Quantity, is_loss, stated_quantities, trend
from briefroom.evidence.check.terms import (
    ADJUSTED,
    BASES,
    CONSTANT,
    FALLS,
    MARGIN,
    METRIC_WORDS,
    NO_TERMS,
    PER_SHARE,
    PROFIT,
    REVENUE,
    RISES,
    Terms,
    direction_of,
    looks_ahead,
    measures,
    phrase_spans,
    terms_of,
    words_of,
)
from briefroom.text.dates import DateMention
from briefroom.text.patterns import blank, lazy

CAUSE = (
    r"because|due (?:\w+ly |in part )?to|driven (?:\w+ly )?by|thanks to|owing to|as a result|reflect(?:ing|s|ed)"
    r"|helped by|led by|caused by|boosted by|on the back of"
    r"|wegen|aufgrund|dank|из-за|благодаря|grâce à|en raison|debido a"
)

# Where a clause ends
_BOUNDARY = lazy(
    r"[;:()—|]| [-–] |,(?!\d| Inc\b)|\b(?:and|but|while|whereas|or|including|of wh(?:ich|om)|which"
    r"|compared(?: with| to)?|versus|vs|against|after|offset|with|plus|(?:al)?though|following|despite"
    r"|outpacing|than(?! \0)|und|aber|nach|et|y|и|contre|frente|против"
    r"|(?:is|was|are|were)(?= (?:\w+ )?(?:double|triple|ahead))"
    rf"|(?<!such )as(?! (?:of|an?|at|reported|well|much|fast|compared)\b)|{CAUSE})\b"
)
_LONG_SUBJECT = lazy(r"(The (?:(?! which | that )[^\0;:]){1,250}) (?:was|were) (?:\w+ )?\0")
_IN_A_LABEL = lazy(r" (?:net\b|[\w-]+(?: [\w-]+)?,? (?:and|&) \w)")
_LAST_ITEM = lazy(r"(?: [\w-]+){1,2}(?: (?:in|for|during|at)\b[^\0,;]*)?\.?$")
_ASIDE = lazy(r"(?i)\W*(?:in|on|at|for|as|during|with|after|under)\b")
_JOINT = lazy(r"\b(?:on|from|to|at|auf|von|до)\b(?! year)")
_VERB = lazy(r"\b(?:was|were|is|are|up|down|rose|fell|grew|increased|decreased|declined)\b")
_PAST = lazy(r"(?i)\b(?:was|were|had|rose|fell|grew|increased|decreased)\b")

# What part a figure plays
_LEAD = lazy(
    r"(?i)(?:\b(?P<word>to|from|by|at|of|on|for|between|auf|von|um|до|на|с|à|de) )?(?:only |just )?(?:(?<!\w)(?:"
    r"(?P<about>about|approximately|approx\.?|around|roughly|near|some|circa|c\.|~|close to|rund|etwa|около|environ)"
    r"|(?P<under>nearly|almost|(?:just |slightly |a little )?(?:under|below)|less than|knapp|fast|почти|près de)"
    r"|(?P<over>(?:just |well |a little )?(?:over|above)|more than|at least|upwards of"
    r"|(?:passed|surpassed|crossed|topped)(?: the)?|über|mehr als|более|plus de)"
    r"|(?P<limit>up to|as much as|bis zu)) ?)?(?:an? (?:further |additional )?)?$"
)
_TO_OR_FROM = lazy(r"\b(?:to|from) (?:\w+ )?$")
_SPEED = lazy(r"(?:slowing|accelerating|easing) from")
_NO_RISE = lazy(r"\b(ma[dk]\w+|set|took|takes|add\w*|r[aiu]ngs?|(?:rack|notch|chalk)\w*) up\b")
_CHANGE_BEFORE = lazy(r"The (?:\w+ |% )?(?:increase|decrease|rise|fall|decline)\b.* (?:was|were) (?:\w+ )?$")
_CHANGE_AFTER = lazy(
    r"(?i) ?(?:(?!an? |and |of )[\w-]+ ){0,3}?(increase|rise|growth|jump|improvement|decline|decrease|fall|drop"
    r"|reduction)\b| (higher|lower|more|less|ahead|above|below|up|down|mehr|weniger)\b"
)
_STEP = lazy(r"\b(added|adding|lost|incremental) (?:(?:the most|(?:\w+ )?\0+) (?:to |in |of )?)?((?:\w+ ?){1,2})")
_EFFECT = lazy(r" (?:(?P<off>off) |of (?:additional|extra|incremental) )")
_PER_YEAR = lazy(r"(?i)\bcagr\b|compound|\b(?:a|per) year\b(?! (?:earlier|ago|before))|annually|per annum")
_OF = lazy(r"(?i) (?:of|des|der|vom|от|du|del) ")
_AS_SHARE = lazy(
    r"(?i)(?:as an? (?:percent(?:age)?|share|proportion|%) of|(?<!per )\bshare of|percent(?:age)? of(?= (?:\w+ )?"
    r"(?:sales|revenues?) (?:from|rep))) (?:the )?((?:(?!from|in |rep|was|rose|fell)[\w&-]+ ?){1,3})"
)
_IN_THE_WHOLE = lazy(r"The (?:percentage|proportion|share) of .* (?:in|over|to|out of) (?:the )?(total [\w -]+)")
_REPORTED = lazy(r"(?i)(?<!non-)(?<!non )\b(?:gaap|ifrs|reported|published|statutory)\b")
_HURTS = lazy(r"(?i)\b(?:negatively|unfavou?rabl[ey]|adversely|headwind|drag|negative (?:impact|effect|fluctuation))")
_LOOKS_BACK = lazy(
    r"(?i)(?:than|above|below|with|beat|exceed\w*|of) (?:\w+ ){0,2}(?:expected|guidance|forecasts?|target)"
    r"|expected (?:credit|return|term)"
)


def read_sentence(text: str, language: str | None = None, names: Container[str] = ()) -> list[Clause]:
    """`names` are numbers that name something, as 737 does."""
    dates, quantities = dates_in(text), list[Quantity]()
    periods = two_periods_in(text, dates)
    for one in sorted(stated_quantities(text, language, dates, names), key=lambda one: one.start):
        is_a_length = any(both.start <= one.start < both.end for both in periods)
        quantities += [one] if not is_a_length and (not quantities or quantities[-1].end <= one.start) else []
    masked = blank(text, [(date.start, date.end) for date in dates], "\1")
    masked = blank(masked, [(both.start, both.end) for both in periods], "\1")
    masked = _NO_RISE.sub(r"\1   ", blank(masked, [(one.start, one.end) for one in quantities]))
    clauses = _clauses(text, DURATION.sub(lambda words: " " * len(words[0]), masked), quantities, dates)
    figures = [(clause, clause.quantity) for clause in clauses if clause.quantity]
    for clause, quantity in figures:
        _read_role(clause, quantity)
    for (left, first), (right, second) in pairwise(figures):
        _join_range(left, first, masked[first.end : second.start].strip(), right, second)
    _give_names(clauses)
    _carry_roles(clauses, figures)
    _read_steps(masked, figures)
    date_figures(text, clauses, dates, periods)
    if aside := re.match(r"\W*Excluding [^,]*,", text):
        for one in (one for one in quantities if one.start > aside.end()):
            one.name |= {CONSTANT if re.search(r"currenc|exchange|FX", aside[0]) else ADJUSTED}
    forward = _LOOKS_BACK.sub(lambda words: " " * len(words[0]), masked)
    for clause, quantity in figures:
        is_past = quantity.is_comparison or (_PAST.search(clause.head) and not looks_ahead(clause.words))
        quantity.is_guidance = not is_past and looks_ahead(
            forward[forward.rfind(";", 0, clause.start + 1) + 1 : clause.end]
        )
        quantity.value = -quantity.size if quantity.is_loss and not quantity.is_change else quantity.value
        quantity.label = text[clause.start : clause.end]
        quantity.settle_name()
    return clauses


def trend_in(clause: Clause) -> Quantity | None:
    """ "Net income fell in 2024", or "driven by higher volumes", as a change of any size."""
    words = words_of(clause.words)
    verbs = [word for word in words[:-1] if word not in ("higher", "lower", "up", "down", "growth", "cut")] + words[-1:]
    if cause := re.fullmatch(rf"(?:{CAUSE}) (?:of )?(?:an? )?(higher|lower) [\w &-]+\.?", clause.words):
        verbs = [cause[1]]
    if clause.quantity or not clause.terms or not (direction := direction_of(verbs)):
        return None
    one = trend(Quantity("", 0, 0, "trend", None, clause.start, clause.end, clause.words), direction)
    one.name = terms_of(_AS_SHARE.sub(" ", re.sub(CAUSE, " ", clause.words)))
    one.base, one.is_loss = _share_in(clause.words), is_loss(clause.words)
    if times := sorted(clause.times, key=lambda when: when.order):
        one.when, one.since = times[-1], times[0] if times[1:] else UNDATED
    return one


def _clauses(text: str, masked: str, quantities: list[Quantity], dates: list[DateMention]) -> list[Clause]:
    cuts = {0, *_boundaries(masked), len(text)}
    for before, after in pairwise(quantities):
        if not any(before.end <= cut <= after.start for cut in cuts):
            gap = masked, before.end, after.start
            joints = [
                *POSSESSIVE.finditer(*gap),
                *[*_JOINT.finditer(*gap)][-1:],
                *_VERB.finditer(*gap),
                _LEAD.search(*gap),
            ]
            cuts.add(joints[0].start() if joints[0] else after.start)
    clauses = []
    for start, end in pairwise(sorted(cuts)):
        figure = next((one for one in quantities if start <= one.start < end), None)
        written = blank(text[start:end], [(figure.start - start, figure.end - start)] if figure else [], " ")
        times = read_times(written, [date for date in dates if start <= date.start < end])
        clauses.append(Clause(start, end, masked[start:end], terms_of(masked[start:end]), times, figure))
    return clauses


def _boundaries(masked: str) -> Iterator[int]:
    """Not inside a name: "Wines and Spirits", "property, plant and equipment, net", "income (loss)"."""
    whole = [*phrase_spans(masked), *((one.start() - 1, one.end()) for one in re.finditer(r"\([\w -]{1,20}\)", masked))]
    if (subject := _LONG_SUBJECT.match(masked)) and not _PAST.search(subject[1]):
        whole.append(subject.span(1))
    last = 0
    for match in _BOUNDARY.finditer(masked):
        before, after = masked[last : match.start()], masked[match.end() : match.end() + 80]
        is_subject = "\0" not in before and not _PAST.search(before) and not direction_of(words_of(before))
        if match[0] == "and":
            is_in_a_name = re.search(r" [A-Z]\S* $", before) and re.match(r" [A-Z][^\0,]*(?:,|$)", after)
            joins_dates = before.endswith("\1 ") and re.match(r" (?:\w+ ){0,2}\x01+(?! ?\w* ?\0)", after)
            ends_a_list = _LAST_ITEM.match(after) and not (_PAST.search(after) or direction_of(words_of(after)))
            is_subject &= not (_ASIDE.match(before) and last and not terms_of(before))
            goes_on = bool(is_subject or is_in_a_name or joins_dates or ends_a_list)
        else:
            is_in_a_label = match[0] == " - " or (match[0] == "," and bool(_IN_A_LABEL.match(after)))
            goes_on = is_in_a_label and is_subject and "\1" not in before and not _ASIDE.match(before)
        if not goes_on and not any(start < match.start() < end for start, end in whole):
            last = match.start()
            yield last


def _share_in(words: str) -> Terms:
    share = _AS_SHARE.search(words)
    return (measures(terms_of(share[1])) or terms_of(share[1])) if share else NO_TERMS


def _read_role(clause: Clause, quantity: Quantity) -> None:
    """Whether it is a level or a change, which way it goes, and what it is a share of."""
    head, tail = clause.head, clause.tail
    lead = _LEAD.search(head, max(len(head) - 60, 0))
    assert lead
    word, words = (lead["word"] or "").lower(), words_of(head[: lead.start("limit")] if lead["limit"] else head)
    quantity.hedge = next((key for key in ("about", "under", "over", "limit") if lead[key]), "")
    is_level, is_percent = word in ("to", "from", "at", "auf", "von", "до", "с", "à"), quantity.unit == "percent"
    moved, after = direction_of(words), _CHANGE_AFTER.match(tail)
    is_rate = {"growth", "wachstum"} & {*words, *words_of(tail)[:1]} or re.search(
        r"(?i)cagr|compound|\bcomps\b", clause.words
    )
    if _CHANGE_BEFORE.match(head):
        quantity.make_change(0 if "decrease)" in head else direction_of(words[:3]))
    elif is_percent and is_rate and not (quantity.span and not quantity.span[0]):
        quantity.make_change(1)
    elif effect := _EFFECT.match(tail):
        quantity.make_change(-1 if effect["off"] else 1)
    elif is_percent and re.search(r"(?:advanced|gain of) (?:\w+ )?\0|\0 gain\b", clause.words):
        # Away from a percentage, these words are an adjective and an amount.
        clause.terms -= terms_of("advanced gain")
        quantity.make_change(1)
    elif after and not is_level:
        quantity.make_change(-1 if (after[1] or after[2]).lower() in {*FALLS, "less", "below", "weniger"} else 1)
    elif quantity.is_change:
        quantity.direction = quantity.direction or (moved if quantity.span and quantity.span[0] else 0)
    elif not is_level and (
        _moves(words, word, quantity) or re.search(r"(?i)\b(?:changed?|difference)\b", clause.words)
    ):
        quantity.make_change(moved)
    else:
        quantity.direction = moved * is_level or -bool(_HURTS.search(clause.words))
        if "lost" in words[-2:] and quantity.currency and not measures(clause.terms):
            clause.terms = clause.terms - terms_of("lost") | {PROFIT}
    quantity.is_loss = is_loss(head[-70:] + " ".join(tail.split()[:3]))
    is_earlier = word in ("from", "von", "с") or (YEAR_BEFORE.search(clause.words) and not quantity.is_change)
    quantity.is_comparison = bool(is_earlier or COMPARES.match(head))
    quantity.is_yearly_rate = quantity.is_change and bool(_PER_YEAR.search(clause.words))
    quantity.is_assumed = bool(
        re.match(r"[\w -]{0,30}\((?:assum|est)", tail) or re.search(r"(?i)assum\w+ (?:\w+ )?$", head)
    )
    if not quantity.is_change and (quantity.unit == "multiple" or (is_percent and _OF.match(tail))):
        quantity.base = terms_of(tail) - BASES
    if is_percent or quantity.unit == "points":
        quantity.base = _share_in(head) or quantity.base
    if is_percent and not quantity.base and (whole := _IN_THE_WHOLE.match(head)):
        quantity.base = terms_of(whole[1])


def _moves(words: list[str], lead: str, quantity: Quantity) -> bool:
    """ "Sales rose 4%" is a change. "Higher costs were $5m" and "it raised $5m" are not."""
    if quantity.unit == "points" or (quantity.unit == "percent" and lead in ("by", "um", "на")):
        return True
    last = max((at for at, word in enumerate(words) if word in RISES or word in FALLS), default=None)
    if last is None or lead == "by":
        return last is not None
    between = terms_of(" ".join(words[last:])) - BASES
    is_adjective = words[last] in ("higher", "lower") and between
    is_near = len(between) <= 3 or (lead == "of" and words[last + 1 : last + 2] == ["in"])
    return not is_adjective and is_near and not (words[last] == "raised" and quantity.unit == "money")


def _join_range(left: Clause, first: Quantity, joint: str, right: Clause, second: Quantity) -> None:
    """The ends of "67-71 cents" are one statement, and share its unit and its words."""
    is_between = joint == "and" and left.head.lower().endswith("between ")
    is_move = _PAST.search(left.head) or (first.is_change and first.unit != "percent")
    is_in_cents = (first.unit, second.unit) == ("number", "money") and not second.currency
    is_less = first.size / 100 < second.size if is_in_cents else first.unit == second.unit and first.size < second.size
    is_up_to = joint == "to" and is_less and not is_move
    if joint in ("-", "–") and (first.unit, second.unit) == ("money", "number"):
        second.unit, second.currency = first.unit, first.currency
    if (
        first.is_comparison
        or first.unit not in (second.unit, "number")
        or not (joint in ("-", "–") or is_between or is_up_to)
    ):
        return
    if first.unit != second.unit and second.step <= 0.01 and not second.currency:
        first.scale_by(0.01)
    elif 1e6 * first.size <= second.size < 1e7 * first.size:
        first.scale_by(1e6)  # The m of "$850-950m" is that of both ends.
    first.unit, first.base, first.is_range_end, second.is_range_end = second.unit, second.base, True, True
    first.is_change = second.is_change = first.is_change or second.is_change
    first.direction = second.direction = first.direction or second.direction
    first.text = second.text = f"{first.text}–{second.text}"
    first.span = second.span = (first.size, second.size) if is_between else None
    left.terms = right.terms = left.terms | right.terms
    left.times = right.times = left.times or right.times


def _give_names(clauses: list[Clause]) -> None:
    """A clause that names nothing, as "up 5%" does, is about the subject before it."""
    subject, is_aside, found = NO_TERMS, False, list[Quantity]()
    for clause, following in zip(clauses, [*clauses[1:], clauses[0]], strict=False):
        if quantity := clause.quantity:
            _name(clause, quantity, subject, found)
            has_own_subject = terms_of(clause.head) and _TO_OR_FROM.search(clause.head)
            if not quantity.is_comparison or not subject or has_own_subject:
                subject, is_aside = quantity.name, False
            if (
                quantity.base
                and not following.quantity
                and following.words.startswith("as ")
                and not measures(quantity.name)
            ):
                quantity.name |= following.terms  # "It paid out 38% of its profit as dividends."
            found.append(quantity)
            continue
        opens = not subject or is_aside or re.match(r"\s*(?:;|(?:but|while|whereas|and)\b)", clause.words)
        is_label = bool(found and following.quantity and following.words[0] in ":(")
        if clause.terms - BASES and (opens or is_label):
            subject, is_aside = clause.terms, bool(_ASIDE.match(clause.words))
        elif found and clause.terms <= BASES:
            found[-1].name |= clause.terms
    for quantity, later in reversed(list(pairwise(found))):
        is_its_own = re.search(r"\b(?:its|their)\b", next(one.head for one in clauses if one.quantity is later))
        if not (measures(quantity.name) or quantity.base or is_its_own) and later.name >= quantity.name:
            quantity.name = later.name - ({PER_SHARE} if quantity.size > 1000 else NO_TERMS)


def _name(clause: Clause, quantity: Quantity, subject: Terms, earlier: list[Quantity]) -> None:
    head, previous = terms_of(clause.head), earlier[-1] if earlier else None
    own = clause.terms - (
        quantity.base
        - terms_of(_AS_SHARE.sub(" ", re.sub(r" (?:in|over|to|out of) (?:the )?total .*", "", clause.head)))
    )
    if quantity.is_change and (reason := re.search(r"\b(?:on|as|amid|despite)\b", clause.tail)):
        own -= terms_of(clause.tail[reason.end() :]) - BASES - head
    if own & BASES or _REPORTED.search(clause.words):
        subject -= own & BASES or BASES
    if previous and previous.is_change and not quantity.is_change:
        subject -= {CONSTANT}
    second_verb = terms_of(
        " ".join(
            re.findall(
                r"^(?:and|but) (?:now |already )?[a-z]+(?:ed|s) (?:\w+ ){0,2}$", clause.head * bool(quantity.base)
            )
        )
    )
    alike = next((one for one in earlier if one.unit == quantity.unit), None)
    if not own and not quantity.is_change and re.match(r"(?i) (?:of (?:the )?)?(?:total|group)\b", clause.tail):
        whole = measures(subject) or frozenset({REVENUE})
        quantity.name, quantity.base = (subject - whole, whole) if quantity.unit == "percent" else (whole, NO_TERMS)
    elif not own - BASES - {PER_SHARE} - second_verb or (
        not previous and re.search(r"(?i)\b(?:its|their)\b", clause.head)
    ):
        quantity.name = own | subject
        quantity.is_loss |= bool(previous and previous.is_loss and previous.name >= subject)
    elif measures(own) and re.search(r"\b(?:its|their)\b", clause.head):
        quantity.name = own | subject - measures(subject) - METRIC_WORDS - BASES
    elif measures(own):
        quantity.name, quantity.context = own, subject - measures(subject)
    else:
        quantity.name, quantity.context = own, subject
        # "$5m, against $4m for valves" and "6%, twice Globex's 3%" measure the same as the figure before.
        if alike and POSSESSIVE.search(clause.head):
            quantity.name |= measures(alike.name)
        elif previous and previous.unit == quantity.unit and not quantity.base and (quantity.is_comparison or not head):
            quantity.name |= measures(subject)


def _carry_roles(clauses: list[Clause], figures: list[tuple[Clause, Quantity]]) -> None:
    """In "up 5% as reported and 6% organically" both are changes, and in "12% and 11% of sales" both are shares."""
    for lead, clause in pairwise(clauses):
        one, is_growth = (
            clause.quantity,
            not lead.quantity and re.search(r"(?i)\b(?:growth|growing|grew)\b", lead.words),
        )
        if (
            one
            and is_growth
            and one.unit == "percent"
            and not (one.base or one.is_change)
            and measures(one.name) <= {REVENUE}
        ):
            one.make_change(1)
        elif one and one.is_change and not (one.direction or lead.quantity) and clause.head.strip(" ,") == "by":
            one.direction = direction_of(words_of(lead.words))  # "It fell as a share of sales, by 3 points."
    for (_, before), (clause, one) in pairwise(figures):
        if (
            before.is_change
            and one.unit == "percent"
            and not one.base
            and re.fullmatch(r"\W*(?:or )?(?:about )?", clause.head)
        ):
            one.make_change(one.direction or before.direction)
    percents = [(clause, one) for clause, one in figures if one.unit == "percent"]
    for (earlier, before), (clause, one) in pairwise(percents):
        is_of_a_rate = _TO_OR_FROM.search(earlier.head) or "growth of" in earlier.head or _SPEED.search(clause.head)
        is_level = one.base or _OF.match(clause.tail) or one.name & {MARGIN, "#tax_rate"} or _PAST.search(clause.head)
        if (
            before.is_change
            and not (one.is_change or is_level)
            and (is_of_a_rate or not _TO_OR_FROM.search(clause.head))
        ):
            one.make_change(before.direction)
    for (_, before), (_, one) in [*pairwise(percents), *pairwise(reversed(percents))]:
        if not one.base and not one.is_change and measures(one.name) <= measures(before.name):
            one.base = before.base


def _read_steps(masked: str, figures: list[tuple[Clause, Quantity]]) -> None:
    """What a part "added to revenue" or "lost in sales" is a change, and so are "incremental sales"."""
    for clause, one in (pair for pair in figures if pair[1].currency and not pair[1].is_change):
        start = masked.rfind("\0", 0, clause.start) + 1 if clause.words.startswith(":") else clause.start
        if (step := _STEP.search(masked, start, clause.end)) and REVENUE in terms_of(step[2]):
            one.make_change(-1 if step[1] == "lost" else 1)
            one.name -= terms_of("lost")
