"""What can be put into another language with no model: our own headings and labels, numbers and dates."""

import re
from datetime import date

from briefroom.models import InputError
from briefroom.reports.labels import labels_of, write_date
from briefroom.text.dates import read_dates
from briefroom.text.figures import Figure, read_figures, write_amount, write_number, write_percent
from briefroom.text.languages import LANGUAGES, language_name
from briefroom.text.patterns import lazy

_UNTOUCHED = lazy(r"(^```.*?^```|`[^`\n]*`|\]\([^)\s]*\)|https?://\S+|\[\d+\])", re.MULTILINE | re.DOTALL)
_LABEL = lazy(r"(?<=# )[^\n:]+(?=$|:)|(?<=\| )[^|\n]+?(?= \|)|(?<=\*\*)[^*\n:]+(?=:?\*\*)", re.MULTILINE)
# A longer run of digits is an identifier, and more than decimal arithmetic holds.
_MOST_DIGITS = 20


def localise(markdown: str, original_language: str | None, language: str) -> str:
    if language not in LANGUAGES:
        known = ", ".join(map(language_name, LANGUAGES))
        raise InputError(
            f"Translating into {language_name(language)} needs a model. Without one, labels exist in {known}."
        )
    wanted = labels_of(language)
    labels = {_stem(text): _stem(wanted[key]) for code in LANGUAGES for key, text in labels_of(code).items()}
    labelled = _LABEL.sub(lambda match: labels.get(match[0].strip(), match[0]), markdown)
    parts = _UNTOUCHED.split(labelled)
    return "".join(
        part if index % 2 else _with_local_figures(part, original_language, language)
        for index, part in enumerate(parts)
    )


def _stem(label_text: str) -> str:
    """A title such as "Company Briefing: {name}" is known by what stands before its name."""
    return re.sub(r"\s?: \{\w+\}$", "", label_text)


def _with_local_figures(text: str, original_language: str | None, language: str) -> str:
    spans = [
        (f.start, f.end, _rewritten(f, language)) for f in read_figures(text, original_language) if not f.bracketed
    ]
    for period in read_dates(text):
        try:
            spans.append((period.start, period.end, write_date(date(period.year, period.month, period.day), language)))
        except ValueError:
            continue
    pieces, position = [], 0
    for start, end, written in sorted(spans):
        if written and start >= position:
            pieces += [text[position:start], written]
            position = end
    return "".join([*pieces, text[position:]])


def _rewritten(figure: Figure, language: str) -> str:
    """Empty where the new spelling would not read back as the very same quantity."""
    if len(figure.number.as_tuple().digits) > _MOST_DIGITS:
        return ""
    decimals = max(-int(figure.number.as_tuple().exponent), 0)
    if figure.kind == "percent":
        written = write_percent(figure.number, language, decimals=decimals, signed=figure.text.startswith("+"))
    elif figure.currency or figure.scale:
        written = write_amount(figure.value, figure.currency, language)
    else:
        written = write_number(figure.number, language, decimals=decimals) if re.search("[.,]", figure.text) else ""
    again = [(other.value, other.currency, other.kind) for other in read_figures(written, language)]
    return written if again == [(figure.value, figure.currency, figure.kind)] else ""
