"""The date and time in any zone."""

from datetime import datetime, timedelta, timezone, tzinfo
from zoneinfo import ZoneInfo, available_timezones

from briefroom.models import InputError
from briefroom.text.patterns import lazy
from briefroom.text.words import without_accents

# Business centres, countries and abbreviations that are not the name of a zone.
_ALSO_CALLED = {
    "America/Los_Angeles": "san francisco, seattle, california, pacific, pt, pst, pdt",
    "America/New_York": "boston, washington, miami, nyc, eastern, et, est, edt",
    "America/Chicago": "dallas, houston, austin, ct",
    "Europe/Berlin": "frankfurt, munich, hamburg, germany, cest",
    "Europe/London": "uk, england, bst",
    "Europe/Paris": "france",
    "Europe/Madrid": "barcelona, spain",
    "Europe/Rome": "milan, italy",
    "Europe/Zurich": "geneva, switzerland",
    "Asia/Kolkata": "mumbai, delhi, new delhi, bangalore, india",
    "Asia/Shanghai": "beijing, shenzhen, china",
    "Asia/Tokyo": "jst",
}
_OFFSET = lazy(r"(?:utc|gmt)? ?([+-])(1[0-4]|0?\d)(?::?([0-5]\d))?")


def current_time(place: str | None) -> str:
    now = datetime.now(_zone(place)) if place and place.lower() != "local" else datetime.now().astimezone()
    offset = now.isoformat()[-6:]
    return f"{now:%A, %Y-%m-%d, %H:%M} ({now.tzinfo}, UTC{offset})"


def _zone(place: str) -> tzinfo:
    wanted = without_accents(place).strip().lower().removesuffix(" time")
    if match := _OFFSET.fullmatch(wanted):
        return timezone(int(f"{match[1]}1") * timedelta(hours=int(match[2]), minutes=int(match[3] or 0)))
    named = (zone for zone, names in _ALSO_CALLED.items() if wanted in names.split(", "))
    listed = (
        zone for zone in sorted(available_timezones()) if f"/{zone.lower()}".endswith(f"/{wanted.replace(' ', '_')}")
    )
    if zone := next(named, None) or next(listed, None):
        return ZoneInfo(zone)
    raise InputError(f"There is no time zone for {place[:60]!r}. Give a name such as Europe/Berlin, or UTC+2.")
