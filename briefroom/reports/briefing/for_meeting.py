"""The section on the meeting itself: the person, and the figures and passages that bear on its purpose."""

from briefroom.companies.meeting import Meeting, MeetingPassage
from briefroom.document.writing import bullets, escape, paragraphs
from briefroom.reports.financials import metric_table
from briefroom.reports.wording import Wording

ASKED_PASSAGES = 2
"""So many of the passages become questions, and are not shown twice."""
_SHOWN_YEARS = 3


def for_meeting(wording: Wording, meeting: Meeting, *, with_passages: bool, has_own_questions: bool) -> str:
    if not meeting:
        return ""
    years = wording.profile.results()[-_SHOWN_YEARS:]
    keys = meeting_metrics(wording, meeting)[: 3 if wording.is_quick else wording.size(4, 8)]
    asked = [] if has_own_questions else asked_passages(meeting)
    left = [passage.quote for passage in meeting.passages if passage not in asked and with_passages]
    passages = [
        wording.statement(quote, quoted=True) for quote in left[: 1 if wording.is_quick else wording.size(3, 8)]
    ]
    people = map(wording.person, meeting.people[: 1 if wording.is_quick else None])
    return paragraphs(bullets([*people, *passages]), metric_table(wording, years, keys) if years else "")


def meeting_metrics(wording: Wording, meeting: Meeting) -> list[str]:
    return [key for key in meeting.metrics for year in wording.profile.results()[-1:] if year.get(key)]


def asked_passages(meeting: Meeting) -> list[MeetingPassage]:
    return meeting.passages[:ASKED_PASSAGES]


def meeting_remark(wording: Wording, meeting: Meeting) -> str:
    """What the user asked for and the filings do not have. No source could support it, so it is not checked."""
    notes = []
    if not meeting.role_is_listed:
        key = "role_not_listed" if len(wording.profile.findings.officers) > 2 else "role_not_found"
        notes.append(wording.label(key, role=escape(meeting.role)))
    if meeting.purpose and all(passage.angle for passage in meeting.passages):
        notes.append(wording.label("purpose_not_found", purpose=escape(meeting.purpose)))
    return f"*{' '.join(notes)}*" if notes else ""
