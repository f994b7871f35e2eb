"""Which language a text is in, and which one a request asks for."""

import re
from functools import cache

# Those that can be named in a request. Any language can be detected.
NAMEABLE = "en de ru fr es it pt nl pl uk cs sv da no fi tr el ro hu ar he hi zh ja ko vi th id".split()
NAMING_LANGUAGES = ("en", "de", "ru", "fr", "es")
RELIABLE_LENGTH = 120
_FEWEST_WORDS = 4

# A short request is mostly names, which mislead a statistical detector; its small words do not.
_SMALL_WORDS = {
    "en": "the an for of and with what who how is are was were did does about me my to generate create write make "
    "brief compare show list read give prepare tell which when why please now that this on from "
    "by its it has have at",
    "de": "der die das ein eine einen und mit für über zu zur zum ist sind wie wer welche erstelle erstellen schreibe "
    "vergleiche bitte mir von ich hat gib mach mache auf den dem bei wurde lag stieg nicht warum wann wo was macht",
    "fr": "le les une et avec pour sur est sont quel quelle quels quelles qui fais faites rédige génère prépare du moi "
    "au aux été ont dans pourquoi combien où à",
    "es": "el los las una y con sobre es son cuál cuáles qué quién cómo haz genera escribe compara del informe dame "
    "fue fueron por cuántos cuánto cuándo dónde tiene",
}
_NAMED = re.compile(
    r"\b(?:in|into|to|auf|ins|на|по|en|al)[ -]([^\W\d]{4,20})"
    r"(?=\s*(?:$|[.,;:!?)])|\s+(?:please|language|about|for|on|and|with|bitte|über|zu|für|übersetzen|языке?|о|об|про|sur|sobre)\b)",
    re.IGNORECASE,
)
_MARKUP = re.compile(
    r"https?://\S+|\[[^\]\n]{0,40}\]|[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff\ufdd0-\ufdef\ufffe\uffff]"
)
_CYRILLIC_NOT_RUSSIAN = re.compile("[іїєґўђјљњћџѓќәғқңөұүһ]", re.IGNORECASE)


def request_language(request: str) -> str:
    """The language that a request names, or else the one it is written in; English when there is no telling."""
    if named := named_language(request):
        return named[0]
    # Quoted or pasted text says nothing of the language that the user speaks.
    opening = re.split(r"[\n:\"“«]", request.strip(), maxsplit=1)[0]
    own_words = opening if len(opening.split()) >= 2 else request
    common = _without_names(own_words)
    without_names = " ".join(common)
    if code := _by_small_words(common, at_least=2):
        return "uk" if code == "ru" and _detect(without_names, best_effort=False) == "uk" else code
    if without_names.isascii() and (code := _by_small_words(common, at_least=1)):
        # One small word may be another language's too, as "is" is Dutch.
        return (_detect(without_names, best_effort=False) if len(common) > _FEWEST_WORDS else None) or code
    is_telling = len(common) > 3 or (not without_names.isascii() and not own_words.istitle())
    return (_detect(without_names, best_effort=not without_names.isascii()) if is_telling else None) or "en"


def named_language(request: str) -> tuple[str, tuple[int, int]] | None:
    """For "... in German", the language's code and where the phrase stands."""
    for match in _NAMED.finditer(request):
        # "Exposed to Chinese and Indian demand" names no language.
        is_direction = match[0].lower().startswith("to ") and "translat" not in request.lower()
        if not is_direction and (code := language_code(match[1])):
            return code, match.span()
    return None


def text_language(text: str) -> str | None:
    """None unless it is sure. For a sentence or two, the detector and the small words must agree."""
    prose = _MARKUP.sub(" ", text[:20_000])
    if sum(map(str.isalpha, prose)) >= RELIABLE_LENGTH:
        return _detect(prose, best_effort=False)
    common = _without_names(prose)
    if len(common) < _FEWEST_WORDS:
        return None
    by_words = _by_small_words(common, at_least=2)
    return by_words if by_words and _detect(prose, best_effort=True) == by_words else None


def _without_names(text: str) -> list[str]:
    words = re.findall(r"[^\W\d]+", text[:2000])
    return [word.lower() for index, word in enumerate(words) if index == 0 or not word[0].isupper()]


def _by_small_words(common: list[str], *, at_least: int) -> str | None:
    joined = " ".join(common)
    if len(re.findall("[а-яё]", joined)) > 3 and not _CYRILLIC_NOT_RUSSIAN.search(joined):
        return "ru"
    counts = {code: sum(word in _vocabulary(code) for word in common) for code in _SMALL_WORDS}
    best = max(counts, key=counts.__getitem__)
    return best if counts[best] >= at_least else None


def language_code(name: str) -> str | None:
    """The code for "de", "de-AT", "German", "Deutsch" or "немецком"."""
    name = name.strip().lower()
    if (code := re.split("[-_]", name)[0]) in NAMEABLE:
        return code
    names = _names()
    return names.get(name) or names.get(re.sub("(ом|и|ого)$", "ий", name)) or names.get(name.removesuffix("e"))


def language_name(code: str) -> str:
    from babel import Locale

    return str(Locale("en").languages.get(code, code))


def _detect(text: str, *, best_effort: bool) -> str | None:
    import pycld2

    try:
        reliable, _, guesses = pycld2.detect(_MARKUP.sub(" ", text), isPlainText=True, bestEffort=best_effort)
    except pycld2.error:
        return None
    code: str = {"iw": "he", "nn": "no"}.get(guesses[0][1], guesses[0][1]).partition("-")[0]
    return code if reliable and len(code) == 2 and code not in ("un", "xx") else None


@cache
def _vocabulary(code: str) -> frozenset[str]:
    return frozenset(_SMALL_WORDS[code].split())


@cache
def _names() -> dict[str, str]:
    from babel import Locale

    names = {Locale(naming).languages[code].lower(): code for naming in NAMING_LANGUAGES for code in NAMEABLE}
    return names | {"francais": "fr", "espanol": "es", "aleman": "de", "ingles": "en", "italiano": "it", "polski": "pl"}
