"""Whether "it" or "they" in a question stands for something that the question itself does not name."""

import re

from briefroom.finance.catalogue import find_metrics
from briefroom.task import Task
from briefroom.text.patterns import lazy
from briefroom.text.words import STOP_WORDS, words

_LONGEST_QUESTION = 400
# "The company that makes Ozempic" says which one it is.
PRONOUN = lazy(
    r"\b(?:([Ii]ts|[Tt]heir)|[Ii]t|[Tt]hey|them|[Tt]he company(?! (?:that|which|who|behind|called|[A-Z])))\b"
)
# As in "how long does it take to" and "is it true that", but not "is it planning to" or "is it exposed to".
_IMPERSONAL = lazy(
    r"\bit (?:takes?|costs?|means?|makes? sense)\b(?: \w+){0,3} (?:to|if|when)\b"
    r"|\b(?:is it|was it|it is|it's|it be)(?: so| too| still)? (?:worth\b|\w+(?<!ing)(?<!ed) (?:to|that|for)\b)",
    re.I,
)
_AUXILIARY = r"(?:do|does|did|is|are|was|were|has|have|had|can|could|will|would|should)"
# What stands before the verb is what is asked for: "Which risks does it see?"
_IS_THE_SUBJECT = lazy(rf"\b{_AUXILIARY}(?:n't)? $", re.I)
_SECOND_CLAUSE = lazy(rf"\b{_AUXILIARY}\b.*\b(?:and|but|or)\b", re.I)
# It sets a topic, as in "Tariffs: how do they work?" and "Explain inflation and how it works".
_OPENING_CLAUSE = lazy(r"s: |^(?:wh\w+|how|if|explain|define|describe|tell)\b.+(?:,| and (?:wh\w+|how)\b)", re.I)
_SETTING = lazy(r"\b(?i:in|across|outside|during|since) (?:the )?[A-Z][\w.]*(?: [A-Z][\w.]*)*(?![\w'])")
NAME_INSIDE = lazy(r"(?<= )(?!I\b)[A-Z][\w&-]*(?: [A-Z][\w&-]*)*")
_SOME_BODY = lazy(r"\ban? |\b(?:industry|sector|market|government|economy|country|firm|bank)\b", re.I)
_OF_A_COMPANY = lazy(
    r"\b(?:business|sales|margin|growth|results|strateg|suppl|customer|competit|risk|outlook|segment|product)", re.I
)


def say_who_they_are(task: Task, company: str) -> None:
    """No rule tells "How do they make steel?" from "How do they make money?", so the guess is said."""
    if re.search(r"\b[Tt]hey\b", task.request) and not _is_on_a_company(task.request):
        task.notice(f"“They” was taken to mean {company}. If you meant something else, name it.")


def _is_on_a_company(question: str) -> bool:
    return bool(_OF_A_COMPANY.search(question)) or any(find_metrics(question))


def refers_outside(question: str) -> bool:
    """True of "How much of its revenue comes from China?", and false of "How does Bosch make its money?"."""
    question = question[:_LONGEST_QUESTION].replace("’", "'")
    if not (pronoun := PRONOUN.search(question)):
        return False
    if (impersonal := _IMPERSONAL.search(question)) and impersonal.start() <= pronoun.start():
        return False
    before, after = _SETTING.sub("", question[: pronoun.start()]), question[pronoun.end() :]
    named = [word for word in words(before) if word not in STOP_WORDS]
    may_be_the_topic = named and pronoun[0] in ("it", "they", "them") and _OPENING_CLAUSE.search(before)
    if may_be_the_topic and not _is_on_a_company(question):
        return False
    if not named or len(before.split()) == 1:
        return True
    # "Bosch says that its …" opens with a name, and "Describe how its …" with a verb.
    opens_with_a_name = named[1:] and words(before)[0] == named[0] and before[0].isupper() and not is_bare(question)
    if opens_with_a_name or before.endswith(" and ") or _SECOND_CLAUSE.search(before):
        return False
    if not all(_is_a_market(name[0], before[name.end() :]) for name in NAME_INSIDE.finditer(before)):
        return False
    if _IS_THE_SUBJECT.search(before) or pronoun[0].lower() == "the company":
        return True
    is_plural = pronoun[0].lower() in ("they", "their", "them")
    if _SOME_BODY.search(before) or (is_plural and any(word.endswith("s") for word in named)):
        return False
    return is_bare(question) or bool(_OF_A_COMPANY.search(after)) or any(find_metrics(after))


def is_bare(question: str) -> bool:
    """It is short and names nothing, so it can hardly stand on its own."""
    return len(question.split()) < 10 and not NAME_INSIDE.search(question)


def _is_a_market(name: str, following: str) -> bool:
    """A place as in "How important is China to its sales?", but not as in "How does China tax its firms?"."""
    from briefroom.finance.printed.labels import says
    from briefroom.text.languages import country_names

    if following.strip() not in ("to", "for"):
        return False
    return says("regions", name.split()[-1]) or name.casefold() in country_names("en")
