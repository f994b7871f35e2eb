"""Writes quantities as a reader of each language expects them. What is written here reads back."""

from decimal import ROUND_HALF_UP, Decimal

_SCALE_NAMES = {
    "en": {6: "million", 9: "billion", 12: "trillion"},
    "de": {6: "Mio.", 9: "Mrd.", 12: "Bio."},
    "ru": {6: "млн", 9: "млрд", 12: "трлн"},
    # French readers mistrust "billion", and count on in milliards.
    "fr": {6: "M", 9: "Md"},
    "es": {6: "millones", 9: "mil millones", 12: "billones"},
}
_SIGNS = {"USD": "$", "EUR": "€", "GBP": "£"}

Number = Decimal | int | float


def write_number(value: Number, language: str = "en", *, decimals: int | None = None) -> str:
    """164,000 or 164.000. Without `decimals`, as many as the value needs."""
    from babel.numbers import format_decimal

    number = Decimal(str(value))
    if decimals is None:
        decimals = max(0, -int(number.normalize().as_tuple().exponent))
    pattern = "#,##0" + ("." + "0" * decimals if decimals else "")
    return format_decimal(_rounded(number, decimals) + 0, pattern, locale=_known(language))


def write_percent(value: Number, language: str = "en", *, decimals: int = 1, signed: bool = False) -> str:
    """24.3% or 24,3 %, from a value in per cent: 24.3, not 0.243. With `signed`, a rise has a plus."""
    plus = "+" if signed and _rounded(Decimal(str(value)), decimals) > 0 else ""
    return plus + write_number(value, language, decimals=decimals) + ("%" if _known(language) == "en" else " %")


def write_amount(value: Number, currency: str | None, language: str = "en") -> str:
    """$391.0 billion or 391,0 Mrd. $: at least three significant digits, and in full below a million."""
    language, amount = _known(language), Decimal(str(value))
    size, names = abs(amount), _SCALE_NAMES[language]
    # 999.96 million is written as 1.00 billion.
    power = max((power for power in names if size.scaleb(-power) >= Decimal("0.99995")), default=0)
    size = size.scaleb(-power)
    if power:
        decimals = 2 if size < Decimal("9.995") else 1
    else:
        decimals = 0 if size >= 1000 or size == size.to_integral_value() else 2
    minus = "-" if amount < 0 and _rounded(size, decimals) else ""
    scale = names.get(power, "")
    if scale == "M" and not currency:
        scale = "millions"
    written = f"{write_number(size, language, decimals=decimals)} {scale}".rstrip()
    if not currency:
        return minus + written
    sign = _SIGNS.get(currency, currency)
    if language == "en":
        return f"{minus}{sign}{written}" if currency in _SIGNS else f"{sign} {minus}{written}"
    if language == "es":  # A bare $ is a peso to most Spanish readers.
        return f"{minus}{written} {'de ' if power else ''}{'USD' if currency == 'USD' else sign}"
    return f"{minus}{written}{'' if language == 'fr' and power and currency in _SIGNS else ' '}{sign}"


def _rounded(number: Decimal, decimals: int) -> Decimal:
    return number.quantize(Decimal(1).scaleb(-decimals), ROUND_HALF_UP)


def _known(language: str) -> str:
    code = language.lower()[:2]
    return code if code in _SCALE_NAMES else "en"
