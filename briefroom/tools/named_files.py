"""Whether the user's own words ask for a file to be changed. In doubt they do not, which costs only a question."""

import re
from collections.abc import Iterable

_NAME = "\0"
_CHANGE = (
    r"\b(?:add|append|prepend|put|write|rewrite|save|store|note|record|log|insert|update|edit|change|modify|replace|"
    r"overwrite|fix|correct|revise|improve|extend|expand|shorten|tidy|clean|fill|complete|refresh|remove|delete|undo|"
    r"revert|restore|move|rename|(?:schreib|ergänz|änder|aktualisier|speicher|ersetz|füg|notier)\w*|"
    r"(?:добав|запиш|допиш|обнов|измени|замени|сохран)\w*|(?:ajout|écri|modifi|remplac|enregistr)\w*|mets|mettez|"
    r"(?:añad|agreg|escrib|actualiz|guarda|reemplaz)\w*)\b"
)
_NOT = (
    r"(?:\b(?:not|no|never|dont|cannot|without|except|avoid|leave|keep|nor|neither|untouched|unchanged|alone|"
    r"read-only|off[ -]limits|instead of|rather than|other than|anything but|nicht|nie|kein\w*|ohne|außer|не|нельзя|"
    r"без|кроме|ne|pas|jamais|sans|sauf|nunca|sin|excepto)\b|n['’]t\b)"
)
_AS_A_SOURCE = (
    r"\b(?:read|see|from|using|use|with|against|like|based on|according to|summari[sz]e|check|compare|lies|aus|из|"
    r"прочитай|lis|lee)\W+(?:(?:the|my|our|file)\W+){0,2}$"
)
_SENTENCE_END = r"[.!?;](?:\s|$)|\n|(?<!anything)\s(?:but|aber|но|mais|pero)\s"
_CLAUSE_END = r"[,:]|\b(?:and|then|und|и|et|y)\b"


def asks_to_change(path: str, said: Iterable[str]) -> bool:
    """`said` is the request, then the replies. "Do not touch plan.md" outweighs any other mention of the file."""
    parts = path.split("/")
    spellings = "|".join(re.escape("/".join(parts[first:])) for first in range(len(parts)))
    name = rf"(?i)(?<![\w./-])(?:\./|workspace/)?(?:{spellings})(?![\w-]|\.\w)"
    texts = [re.sub(name, _NAME, text.replace(_NAME, "")).lower() for text in said]
    sentences = [each.partition(_NAME) for text in texts for each in re.split(_SENTENCE_END, text) if _NAME in each]
    if any(_forbids(before, after) for before, _, after in sentences):
        return False
    is_the_whole_reply = any(text.strip(" .\"'`") == _NAME for text in texts[1:])
    return is_the_whole_reply or any(_is_the_object(before, after) for before, _, after in sentences)


def asks_to_undo(said: Iterable[str]) -> bool:
    sentences = [
        each for text in said for each in re.split(_SENTENCE_END, text.lower()) if re.search(r"\bundo\b", each)
    ]
    return bool(sentences) and not any(re.search(_NOT, sentence) for sentence in sentences)


def _forbids(before: str, after: str) -> bool:
    up_to_the_last_mention, _, rest = after.rpartition(_NAME)
    return bool(re.search(_NOT, f"{before} {up_to_the_last_mention} {_first_clause(rest)}"))


def _is_the_object(before: str, after: str) -> bool:
    named_again = rf"(?: \S+){{0,6}}? (?:(?:to|in|into) it\b|{_NAME})| it\b(?! (?:to|in|into|as) )"
    if re.search(rf"{_CHANGE}(?:{named_again})", after):
        return True
    clause = f"{re.split('[,:] (?=and|then)| then ', before)[-1]} {_first_clause(after.lstrip(',:'))}"
    return bool(re.search(_CHANGE, clause)) and not re.search(_AS_A_SOURCE, before[-60:])


def _first_clause(text: str) -> str:
    return re.split(_CLAUSE_END, text, maxsplit=1)[0]
