"""A result of the calculator as a source, so that a model can cite its working."""

from urllib.parse import quote

from briefroom.models import Document

_SCHEME = "calculation:"


def calculation_document(expression: str, result: str, *, is_private: bool) -> Document:
    text = f"{' '.join(expression.split())} = {result}"
    kind = "record" if is_private else "reference"
    return Document(title=f"Calculation: {text}", url=_SCHEME + quote(expression, safe=""), text=text, kind=kind)


def calculation_in(source: Document) -> tuple[str, float] | None:
    """The expression and its result, if the source is a calculation."""
    if not source.url.startswith(_SCHEME):
        return None
    expression, _, result = source.text.rpartition(" = ")
    try:
        return expression, float(result.removeprefix("about ").removesuffix("%").replace(",", ""))
    except ValueError:
        return None
