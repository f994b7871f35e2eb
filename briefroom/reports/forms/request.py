"""The form and the length that a request asks for, read by rule in five languages."""

import math
import re
from dataclasses import dataclass, field, replace
from typing import Literal

from briefroom.text.figures import NUMBER_WORDS, spelled_pattern, spelled_value
from briefroom.text.patterns import Span, any_of, lazy

FormKind = Literal["note", "email", "swot", "benchmark", "deck"]

USUAL_SLIDES, USUAL_EMAIL_WORDS = 5, 110
_READ_CHARACTERS, _HALF_A_PAGE_WORDS = 400, 200
# Beside the numbers that `text.figures` reads: their other cases, French and Spanish.
_FURTHER_NUMBERS = {
    1: "single ein eine einer einem одну одна одной одном un une uno una",
    2: "две двух deux dos",
    3: "трёх трех trois tres",
    4: "четырёх четырех quatre cuatro",
    5: "пяти cinq cinco",
    6: "шести seis",
    7: "семи sept siete",
    8: "восьми huit ocho",
    9: "девяти neuf nueve",
    10: "десяти dix diez",
    12: "dozen douze doce",
}
_NUMBERS = NUMBER_WORDS | {name: count for count, names in _FURTHER_NUMBERS.items() for name in names.split()}
_DIGITS = r"(?<![0-9][.,])[1-9](?:[.,][0-9]{3}|[0-9]{0,3})"
_COUNT = rf"(?:{_DIGITS}|{any_of(_NUMBERS)})"
_SLIDES = r"slides?|folien?|слайд\w*|diapositives?|diapositivas?"
_LENGTH = lazy(
    rf"\b(?:half(?:[ -]an?)?[ -]page|(?P<count>{spelled_pattern('en')}|{_COUNT}|an?(?= slide\b(?! deck)| page\b))[ -]?"
    r"(?:(?:powerpoint|short|key|summary) )?"
    rf"(?:(?P<slides>{_SLIDES})|(?P<pages>pagers?|pages?|seiten?|seitige?[nrs]?|страниц\w*|páginas?)"
    r"|(?P<words>words?|wörter\w?|worten|слов\w{0,2}|mots|palabras)))\b",
    re.I,
)
_NOUNS = {
    "deck": rf"(?:slide )?deck|{_SLIDES}|presentation|powerpoint|präsentation|презентаци\w+|présentation|presentación",
    "bridge": r"(?:revenue|sales|profit|income|earnings) (?:bridge|waterfall)",
    "email": r"e-?mail|mail|письмо|courriel|correo",
    "swot": r"swot|dafo|foda",
    "benchmark": r"benchmark(?:ing)?|бенчмарк\w*",
    "note": r"(?:one|two|[12])[- ]?pager|(?:briefing )?note|memo|notiz|vermerk|записк[ау]|nota",
    "briefing": r"briefing|brief|profile|overview|dossier|справк[ау]|fiche",
    "report": r"report|summary|bericht|отч[её]т|rapport|informe",
}
_KINDS: dict[str, FormKind] = {
    "deck": "deck",
    "bridge": "deck",
    "email": "email",
    "swot": "swot",
    "benchmark": "benchmark",
}
_MAKE = (
    r"generate|create|write(?: up)?|make|prepare|give|get|build|produce|draft|need|want|like|do|compose"
    r"|put together|show|draw"
    r"|erstelle?|schreibe?|mache?|brauche|сделай|напиши|подготовь|составь|fais|rédige[sz]?|prépare[sz]?|écris"
    r"|haz|escribe|prepara|redacta|crea"
)
_ARTICLE = r"(?:an?|eine?n?|une?|una)"
_MODIFIER = r"(?!(?:of|on|about|for|from|to|in|with|and|the|my|this|that|über|sur|sobre)\b)(?:[0-9],)?[\w-]+ "
# The form is what is to be made ("write a short e-mail", "in five slides"), not what is talked about ("check my deck").
_FORM = lazy(
    rf"(?:(?P<opens>^|(?<=[.!?] ))|\b(?P<made>{_MAKE})(?:[ -](?:me|us|mir|moi|мне))? |\b(?P<turned>as|into|in|als|en) )"
    rf"(?:(?P<article>{_ARTICLE}|{_COUNT})[ -](?:{_MODIFIER}){{0,3}}?|(?:short|quick|brief|some) )?"
    rf"(?:{'|'.join(f'(?P<{kind}>{nouns})' for kind, nouns in _NOUNS.items())})\b"
    r"(?!\.\w| (?:address|called|named|file|rate|[0-9]+(?![ -]?(?:slide|page|word)))\b)",
    re.I,
)
_ONLY_A_FORM = lazy(
    rf"\b(?:(?P<swot>swot)|(?P<bridge>{_NOUNS['bridge']})|(?P<note>one[- ]pager))\b(?: analysis| chart)?\W*$", re.I
)


@dataclass(frozen=True)
class Form:
    kind: FormKind
    slides: int | None = None
    pages: int | None = None
    words: int | None = None
    is_briefing: bool = False
    """A note that was asked for as a briefing of some length."""
    spans: tuple[Span, ...] = field(default=(), compare=False)
    """The words of the request that say all this."""

    def with_length(self, text: str) -> "Form":
        """With the first length in the text that suits this form. A form that has one keeps it."""
        for found in () if self.slides or self.pages or self.words else _LENGTH.finditer(text):
            unit = next((name for name in ("slides", "pages") if found[name]), "words")
            count, is_deck = _count(found["count"]) if found["count"] else _HALF_A_PAGE_WORDS, self.kind == "deck"
            # "A ten-page deck" has ten slides.
            if unit != ("words" if is_deck else "slides"):
                length = {"slides" if is_deck else unit: count}
                return replace(self, spans=(*self.spans, found.span()), **length)  # type: ignore[arg-type]
        return self

    def with_usual_length(self) -> "Form":
        if self.slides or self.pages or self.words:
            return self
        if self.kind == "deck":
            return replace(self, slides=USUAL_SLIDES)
        if self.kind == "email":
            return replace(self, words=USUAL_EMAIL_WORDS)
        return replace(self, pages=2 if self.kind == "benchmark" else 1)


def asked_form(request: str) -> Form | None:
    """None for a briefing or a report of no stated length, and for any request that names no form."""
    text = request[:_READ_CHARACTERS]
    matches = [found for found in _FORM.finditer(text) if _is_asked_for(found)] or list(_ONLY_A_FORM.finditer(text))
    if not matches:
        return None
    # In "a SWOT as one slide", the later one says how it is to be delivered.
    found = next((later for later in matches[1:] if later["turned"]), matches[0])
    noun = next(name for name in _NOUNS if found.groupdict().get(name))
    spans = tuple(one.span() for one in matches)
    form = Form(_KINDS.get(noun, "note"), is_briefing=noun == "briefing", spans=spans).with_length(text)
    if noun == "bridge" and not form.slides:
        return replace(form, slides=1)
    return None if noun in ("briefing", "report") and not (form.pages or form.words) else form


def _count(written: str) -> int:
    if written[0].isdigit():
        return int(re.sub("[.,]", "", written))
    return _NUMBERS.get(written.lower()) or math.ceil(spelled_value(written))


def _is_asked_for(found: re.Match[str]) -> bool:
    """ "Note that…" and "in slides" ask for nothing, but "SWOT for Nike" and "in five slides" do."""
    if found["turned"]:
        needs_a_length = found["turned"].lower() in ("in", "en")
        return bool(found["article"] and (not needs_a_length or _LENGTH.search(found[0])))
    return bool(found["article"] or found["made"]) or not found["note"] or "pager" in found["note"].lower()
