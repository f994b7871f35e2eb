"""Transcripts of calls and meetings, laid out so that every passage says who speaks."""

import html
import re
from collections import Counter
from itertools import groupby
from typing import NamedTuple

from briefroom.models import Place
from briefroom.readers.content import Content
from briefroom.text.patterns import lazy
from briefroom.text.sentences import chunks

PARAGRAPH_CHARACTERS = 300
_LEAST_TURNS = 6
_TIME = r"[\[(]?\d{1,2}:\d\d(?::\d\d)?[\])]?"
_NAME = r"[^\W\d_a-zа-я][\w.'’-]{0,24}(?:,? (?:(?:van|von|der|de|la) ){0,2}[^\W_a-zа-я][\w.'’-]{0,24}){0,3}"
_ROLE = r"(?: (?:--?|–|—) |, | \()[^:.!?\n]{2,80}"
_OPENS_WITH_SPEAKER = lazy(rf"(?:{_TIME} )?({_NAME}(?:{_ROLE})?)(?: {_TIME})?: +(\S.*)")
_SPEAKER_ALONE = lazy(rf"({_NAME}(?:{_ROLE})??)(?: +{_TIME})?:?")
_SPOKEN = lazy(r"\b(?:I|[Ww]e|[Yy]ou|[Tt]hanks?|[Ii]ch|[Ww]ir|[Jj]e|[Nn]ous|[Gg]racias|[Мм]ы|[Яя])\b")
_CUE_TIMES = lazy(r"^(?:\d{1,2}:)?\d\d:\d\d[.,]\d{3} --> .*\n", re.M)
_VOICE = lazy(r"<v(?:\.[\w.]+)? ([^<>]{1,80})>")


class _Turn(NamedTuple):
    speaker: str
    words: str


def read_transcript(text: str) -> Content | None:
    """None for a text that is no transcript. Subtitles, as Teams and Zoom save them, lose their times."""
    is_subtitles = bool(_CUE_TIMES.search(text, 0, 2000))
    lines = _cues(text) if is_subtitles else [" ".join(line.split()) for line in text.split("\n") if line.strip()]
    turns = next((found for found in (_inline(lines), _on_own_lines(lines)) if is_subtitles or _is_talk(found)), None)
    if not turns:
        return None
    if is_subtitles:
        turns = [_Turn(who, " ".join(t.words for t in run)) for who, run in groupby(turns, lambda turn: turn.speaker)]
    paragraphs, places, offset = [], [], 0
    for speaker, words in turns:
        places += [Place(offset=offset, label=f"speaker {speaker}")] if speaker else []
        for start, end in chunks(words, 0, len(words), PARAGRAPH_CHARACTERS):
            paragraphs.append(f"{speaker}: {words[start:end]}".removeprefix(": "))
            offset += len(paragraphs[-1]) + 2
    return Content("\n\n".join(paragraphs), places=places)


def _cues(text: str) -> list[str]:
    spoken = (part.partition("\n\n")[0] for part in _CUE_TIMES.split(text)[1:])
    return [" ".join(html.unescape(re.sub("<[^<>]*>", "", _VOICE.sub(r"\1: ", cue))).split()) for cue in spoken]


def _inline(lines: list[str]) -> list[_Turn]:
    """As in "Ann Lee: Good morning.". A line that names nobody goes on with the last speaker."""
    turns: list[_Turn] = []
    for line in lines:
        found = _OPENS_WITH_SPEAKER.fullmatch(line)
        turns.append(_Turn(found[1], found[2]) if found else _Turn(turns[-1].speaker if turns else "", line))
    return turns


def _on_own_lines(lines: list[str]) -> list[_Turn]:
    """As in "Ann Lee -- Chief Executive Officer", with her words on the lines below."""
    found = [_SPEAKER_ALONE.fullmatch(line) if not line.endswith(".") else None for line in lines]
    names = [match[1] if match and (" " in match[1] or match[1] == "Operator") else "" for match in found]
    turns, speaker = [], ""
    for line, name, following in zip(lines, names, [*names[1:], "last"], strict=True):
        if name and not following:
            speaker = name
        else:
            # Names that follow each other are the list of participants.
            turns.append(_Turn("" if name else speaker, line))
    return turns


def _is_talk(turns: list[_Turn]) -> bool:
    """People take turns and speak in the first person, which the fields of a form or a list of actions do not."""
    changes = [speaker for speaker, _ in groupby(turn.speaker for turn in turns) if speaker]
    recurring = sum(count > 1 for count in Counter(changes).values())
    spoken = sum(bool(turn.speaker and _SPOKEN.search(turn.words)) for turn in turns)
    is_laid_out = any(turn.words.startswith(("|", "#")) for turn in turns)
    return len(changes) >= _LEAST_TURNS and recurring >= 2 and spoken > len(turns) / 3 and not is_laid_out
