"""Telling what in a file is about a company from what only mentions it."""

import re
from collections.abc import Iterator, Sequence
from pathlib import PurePosixPath

from briefroom.document.appendix import footer_classification
from briefroom.models import Document
from briefroom.research.parts import parts_of, unit_of
from briefroom.text.patterns import lazy
from briefroom.text.tables import split_row
from briefroom.text.words import words

BRIEFINGS = "briefings/"
OPENING_CHARACTERS = 3000
LONGEST_TITLE = 100
LEAST_MENTIONS = 5
CHARACTERS_A_MENTION = 4000
MOST_WORDS_BEFORE = 6
_OPINION = lazy(
    r"(?:We have audited|Hemos auditado|Wir haben den (?:Konzern|Jahres)abschluss|Мы провели аудит|effectué l.audit)"
    r"[^.]{0,120}?\s(?:of|de la société|consolidadas de|der|отч[её]тности)\s(?:the\s)?(?=[A-ZА-ЯÄÖÜÉ])"
)
_HEADING = lazy(r"(#{1,6}) ")


def audited_company(text: str) -> str:
    """The words from its name on, in the auditor's opinion of an annual report. Its cover may show only a logo."""
    found = _OPINION.search(text)
    return " ".join(text[found.end() : found.end() + 100].split()) if found else ""


def title_line(text: str) -> str:
    """The first line, or "" if that is long, a sentence or a table's row."""
    line = text.lstrip().partition("\n")[0]
    return line if len(line) <= LONGEST_TITLE and not line.endswith((".", "|")) else ""


def is_our_own(document: Document) -> bool:
    """A briefing that cited an earlier briefing would pass old claims off as a source."""
    return document.url.startswith(BRIEFINGS) or bool(footer_classification(document.text[-1500:]))


def is_export(path: str, our_paths: set[str]) -> bool:
    """An export stands beside its Markdown and says nothing more, but its footer no longer shows whose it is."""
    stem, _, suffix = path.rpartition(".")
    stems = (stem, re.sub(r"-\d+$", "", stem)) if suffix in ("docx", "pdf", "pptx", "xlsx") else ()
    return any(f"{one}.md" in our_paths for one in stems)


class CompanyFilter:
    def __init__(self, names: Sequence[str]) -> None:
        self._names = [name.strip() for name in names if words(name)]
        self._pattern = re.compile("|".join(map(_name_pattern, self._names)) or "(?!)")

    def parts_in(self, document: Document) -> list[Document]:
        parts = [part for part in parts_of(document) if part.text]
        if self._is_subject_of(document):
            return parts
        kept = ((part, "\n\n".join(self._paragraphs(part.text))) for part in parts if self._pattern.search(part.text))
        return [part.model_copy(update={"text": text, "places": []}) for part, text in kept if text]

    def is_in_path(self, path: str) -> bool:
        path = f" {' '.join(words(str(PurePosixPath(path).with_suffix(''))))} "
        # A short ticker, such as IT or ON, is a word in many file names.
        distinct = (name for name in self._names if len(name) > 2)
        return any(f" {joint.join(words(name))} " in path for name in distinct for joint in (" ", ""))

    def _is_subject_of(self, document: Document) -> bool:
        if self.is_in_path(document.url):
            return True
        if self._pattern.search(title_line(document.text)) or self._pattern.match(audited_company(document.text)):
            return True
        if unit_of(document) not in ("page", "slide"):
            return False
        mentions = [match.start() for match in self._pattern.finditer(document.text)]
        often = len(mentions) >= max(LEAST_MENTIONS, len(document.text) / CHARACTERS_A_MENTION)
        return often and mentions[0] < OPENING_CHARACTERS

    def _paragraphs(self, text: str) -> Iterator[str]:
        """Sections headed by the name, table rows that start with it, and paragraphs that open with it."""
        section_level = 0
        for paragraph in re.split(r"\n\n+|\n(?=#|[-*•] )", text):
            heading = _HEADING.match(paragraph)
            if heading and (len(heading[1]) <= section_level or not section_level):
                section_level = len(heading[1]) if self._pattern.search(paragraph.partition("\n")[0]) else 0
            if section_level:
                yield paragraph
            elif paragraph.startswith("|"):
                lines = paragraph.split("\n")
                if rows := [row for row in lines[2:] if self._pattern.search("|".join(split_row(row)[:2]))]:
                    yield "\n".join([*lines[:2], *rows])
            elif (mention := self._pattern.search(paragraph)) and _opens_with(paragraph, mention):
                yield paragraph


def _name_pattern(name: str) -> str:
    """Any case but all lower, so that "Apple" is not "apple". A ticker must be in capitals."""
    body = r"[\W_]{0,2}".join(map(re.escape, re.findall(r"[^\W_]+", name)))
    if name.isupper() and len(name) <= 5:
        return rf"\b{body}\b" if len(name) > 2 else rf"(?<=[(:$] ){body}\b|(?<=[($]){body}\b"
    capital = "" if name[0].islower() and not name.islower() else "(?![a-zа-я])"
    return rf"\b{capital}(?i:{body})\b"


def _opens_with(paragraph: str, mention: re.Match[str]) -> bool:
    before, after = paragraph[: mention.start()], paragraph[mention.end() :]
    in_a_list = before.endswith((", ", " and ")) and after.startswith((",", " and ", "."))
    return not in_a_list and len(before.split()) <= MOST_WORDS_BEFORE
