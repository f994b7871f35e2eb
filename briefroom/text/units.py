"""How scales, currencies and percentages are spelled."""

_SCALES = {
    3: "thousand thousands tsd tsd. tausend тыс тыс. тысяча тысячи тысяч тысячах mille millier milliers mil miles",
    5: "lakh lakhs",
    6: "million millions mn mln mio mio. mill. millionen млн млн. миллион миллиона миллионов миллионах millón millones",
    7: "crore crores",
    9: "billion billions bn bln mrd mrd. milliarde milliarden млрд млрд. миллиард миллиарда миллиардов миллиардах"
    " milliard milliards md mds millardo millardos",
    12: "trillion trillions tn trn bio. billionen трлн трлн. триллион триллиона триллионов billón billones",
}
SCALE_WORDS = {word: power for power, words in _SCALES.items() for word in words.split()} | {"mil millones": 9}
SCALE_LETTERS = {"k": 3, "m": 6, "mm": 6, "b": 9, "t": 12}
# A German or French "billion" is a million millions.
LONG_SCALE_LANGUAGES = ("de", "fr")

CURRENCY_SIGNS = {
    "$": "USD", "US$": "USD", "U.S.$": "USD", "$US": "USD", "€": "EUR", "£": "GBP", "¥": "JPY", "JP¥": "JPY",
    "CN¥": "CNY", "RMB": "CNY", "₹": "INR", "Rs": "INR", "Rs.": "INR", "₽": "RUB", "₩": "KRW", "C$": "CAD",
    "CA$": "CAD", "A$": "AUD", "AU$": "AUD", "HK$": "HKD", "S$": "SGD", "NT$": "TWD", "NZ$": "NZD", "R$": "BRL",
    "MX$": "MXN", "₺": "TRY", "₴": "UAH", "₪": "ILS",
}  # fmt: skip
_CODES = (
    "USD EUR GBP JPY CNY CHF CAD AUD NZD HKD SGD TWD KRW INR RUB BRL MXN SEK NOK DKK PLN CZK HUF TRY ZAR ILS AED SAR"
    " QAR UAH KZT THB IDR MYR PHP VND ARS CLP COP PEN EGP NGN RON ISK"
)
CURRENCY_SIGNS |= {code: code for code in _CODES.split()}

_NAMES = {
    "USD": "dollar|dollars|us dollar|us dollars|u.s. dollars|us-dollar|dollars américains|dólar|dólares"
    "|dólares estadounidenses|доллар|доллара|долларов|долларов сша|долл.|долл. сша",
    "EUR": "euro|euros|евро",
    "GBP": "pounds sterling|british pounds|pfund|livres sterling|libras esterlinas|фунтов стерлингов",
    "JPY": "yen|yens|yenes|иен",
    "CNY": "yuan|yuans|yuanes|renminbi|юаней",
    "CHF": "swiss francs|franken|schweizer franken|francs suisses|francos suizos|швейцарских франков",
    "RUB": "rubles|roubles|rubel|rublos|рубль|рубля|рублей|руб.|руб",
    "INR": "rupees|rupien|roupies|rupias|рупий",
    "CAD": "canadian dollars",
    "AUD": "australian dollars",
}
CURRENCY_NAMES = {name: code for code, names in _NAMES.items() for name in names.split("|")}

PERCENT_WORDS = ("%", "percent", "per cent", "pct", "prozent", "pour cent", "por ciento", "процента", "процентов")
POINT_WORDS = (
    "percentage point", "percentage points", "pp", "ppt", "pts", "prozentpunkte", "prozentpunkten",
    "points de pourcentage", "puntos porcentuales", "п.п.", "п. п.", "процентных пункта", "процентных пунктов",
)  # fmt: skip
BASIS_POINT_WORDS = ("basis point", "basis points", "bp", "bps", "basispunkte", "points de base", "puntos básicos")


def plain(spelling: str) -> str:
    return " ".join(spelling.lower().split())
