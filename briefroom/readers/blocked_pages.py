"""Recognising a page that stands in for the real one: a bot check, a login, a cookie wall or an error."""

import re

from briefroom.text.patterns import lazy

SHORT_PAGE = 700
_LONGEST_BLOCK_PAGE = 3000


def _any_of(*phrases: str) -> re.Pattern[str]:
    return lazy("|".join(phrases), re.I)


_BLOCK_TITLE = _any_of(
    r"just a moment\W*",
    r"attention required.{0,20}",
    r"access (?:to this page has been )?denied\W*",
    r"(?:.{0,20} )?are you a (?:robot|human)\W*",
    r"pardon our interruption\W*",
    r"(?:error )?40[134](?:\W+(?:forbidden|(?:page )?not found|error))?\W*",
    r"page not found.{0,40}",
    r"before you continue.{0,40}",
)
_BLOCKED = _any_of(
    r"(?:verify|verifying|confirm|prove) (?:that )?you(?: are|['’]re) (?:a human|human|not a (?:ro)?bot)",
    r"checking (?:your browser|if the site connection)",
    r"(?:enable|turn on) (?:javascript|js\b|cookies)",
    r"javascript is (?:disabled|required|not available)",
    r"unusual (?:traffic|activity) from your",
    r"you(?: have|['’]ve) been blocked",
    r"your (?:request|access|ip)(?: address)? (?:has been|was|is) (?:blocked|denied)",
    r"you don['’]t have permission to access",
    r"^\W*(?:access denied|403 forbidden|404 not found|request unsuccessful|too many requests)",
    r"(?:complete|solve) the (?:captcha|security check)",
    r"(?:subscribe|sign in|log in) to (?:continue|read)",
    r"undeclared automated tool",
    r"javascript aktivieren|aktivieren sie javascript|zugriff verweigert",
    r"activer (?:le )?javascript|accès refusé|acceso denegado",
    r"вы не робот|доступ (?:запрещ[её]н|ограничен)|включите javascript",
)
_CONSENT = _any_of(
    r"\b(?:we|partners|site|website)(?: \w+){0,3} (?:use|uses|store) (?:\w+ )?cookies",
    r"(?:accept|reject|allow) (?:all|cookies)",
    r"(?:cookie|privacy) (?:settings|preferences|choices)",
    r"value your privacy|your consent|store and/or access information",
    r"(?:verwenden|nutzen|verwendet) cookies|alle akzeptieren|ihre (?:zustimmung|einwilligung)",
    r"utilisons des cookies|tout accepter|utilizamos cookies|aceptar tod|используем (?:файлы )?cookie",
)


def why_blocked(title: str, text: str) -> str:
    """What the page is instead of content, or "". An article that merely mentions these things is longer."""
    if len(text) > _LONGEST_BLOCK_PAGE:
        return ""
    if _BLOCK_TITLE.fullmatch(title.strip()) or _share(_BLOCKED, text) > (0.25 if len(text) < SHORT_PAGE else 0.5):
        return "a block page"
    return "a cookie wall" if _share(_CONSENT, text) > 0.5 else ""


def _share(phrases: re.Pattern[str], text: str) -> float:
    return sum(len(line) for line in text.split("\n") if phrases.search(line)) / max(1, len(text))
