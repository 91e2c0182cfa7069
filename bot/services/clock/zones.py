"""Time zones by name. A name that could mean two clocks is refused with both, and never guessed at."""

import re
import unicodedata
from datetime import UTC, timedelta, timezone, tzinfo
from functools import cache
from importlib import resources
from zoneinfo import ZoneInfo

from rapidfuzz import fuzz, process

from bot.engine.errors import Ambiguous, Refusal
from bot.engine.prose import listed, quoted

EXAMPLES = "Europe/Berlin, America/New_York or UTC"

_OFFSET = re.compile(r"(utc|gmt|etc/gmt)([+-])([0-9]{1,2})(?::?([0-5][0-9]))?")
_AREAS = ("Africa", "America", "Asia", "Europe", "Pacific")
# Even one with a single meaning is refused: whoever says EST in January seldom wants EST in July.
_ABBREVIATIONS = {
    "est edt et eastern": "America/New_York America/Toronto America/Panama Australia/Sydney",
    "cst cdt ct central": "America/Chicago America/Mexico_City America/Havana Asia/Shanghai",
    "mst mdt mt mountain": "America/Denver America/Phoenix America/Edmonton",
    "pst pdt pt pacific": "America/Los_Angeles America/Vancouver Asia/Manila",
    "ast adt atlantic": "America/Halifax America/Puerto_Rico Asia/Riyadh",
    "akst akdt": "America/Anchorage",
    "hst": "Pacific/Honolulu",
    "brt": "America/Sao_Paulo",
    "bst uk": "Europe/London Asia/Dhaka",
    "wet west": "Europe/Lisbon Atlantic/Canary",
    "cet cest met mez mesz": "Europe/Berlin Europe/Paris Africa/Algiers",
    "eet eest": "Europe/Athens Europe/Kyiv Africa/Cairo",
    "msk": "Europe/Moscow",
    "ist": "Asia/Kolkata Europe/Dublin Asia/Jerusalem",
    "sast": "Africa/Johannesburg",
    "sgt": "Asia/Singapore",
    "jst": "Asia/Tokyo",
    "kst": "Asia/Seoul",
    "aest aedt aet": "Australia/Sydney Australia/Brisbane",
    "acst acdt": "Australia/Adelaide Australia/Darwin",
    "awst": "Australia/Perth",
    "nzst nzdt nzt": "Pacific/Auckland",
    "us usa": "America/New_York America/Chicago America/Denver America/Los_Angeles",
}


def read_zone(text: str) -> tzinfo:
    """Its `str` reads back as the same zone."""
    key = _key(text)
    if key in ("utc", "gmt", "z", "etc/utc", "etc/gmt"):
        return UTC
    if offset := _OFFSET.fullmatch(key):
        return _fixed(text, *offset.groups())
    for names, zones in _ABBREVIATIONS.items():
        if key in names.split():
            raise Ambiguous(f"{quoted(text)} does not say whose clock to follow. Try {listed(zones.split(), 'or')}.")
    found = _zones().get(key, [])
    if len(found) == 1:
        return ZoneInfo(found[0])
    if found:
        raise Ambiguous(f"{quoted(text)} has several time zones. Try {listed(found, 'or', most=12)}.")
    near = process.extract(key, list(_zones()), scorer=fuzz.ratio, score_cutoff=75, limit=4)
    if candidates := list(dict.fromkeys(zone for name, _, _ in near for zone in _zones()[name])):
        raise Refusal(f"I don't know the time zone {quoted(text)}. Did you mean {listed(candidates[:4], 'or')}?")
    raise Refusal(f"I don't know the time zone {quoted(text)}. Name a big city that keeps your time, like {EXAMPLES}.")


def is_zone(text: str) -> bool:
    try:
        return bool(read_zone(text))
    except Refusal:
        return False


def _fixed(text: str, base: str, sign: str, hours: str, minutes: str | None) -> tzinfo:
    if base == "etc/gmt":  # The zone database gives these the opposite sign to everyone else's.
        raise Ambiguous(f"{quoted(text)} is read in two ways. Try UTC+{hours} or UTC-{hours}.")
    offset = timedelta(hours=int(hours), minutes=int(minutes or 0)) * (-1 if sign == "-" else 1)
    if not timedelta(hours=-12) <= offset <= timedelta(hours=14):
        raise Refusal(f"There is no time zone {quoted(text)}. They run from UTC-12 to UTC+14.")
    return timezone(offset)


def _key(name: str) -> str:
    """Without case, accents or the marks between words."""
    return re.sub(r"[ _.'’()\u0300-\u036f]|(?<=[a-z])-(?=[a-z])", "", unicodedata.normalize("NFKD", name).lower())


@cache
def _zones() -> dict[str, list[str]]:
    """The zones that each country, city or full name can mean."""
    places = [(row[0], row[2]) for row in _table("zoneinfo/zone.tab")]
    full_names = [name for [name] in _table("zones") if "/" in name and not name.startswith("Etc/")]
    countries = {_key(name): [z for at, z in places if at == code] for code, name in _table("zoneinfo/iso3166.tab")}
    old_cities = {_key(name.split("/")[-1]): [name] for name in full_names if name.startswith(_AREAS)}
    cities: dict[str, list[str]] = {}
    for _, name in places:
        cities.setdefault(_key(name.split("/")[-1]), []).append(name)
    # Each of these is a country and a part of the United States.
    shared = {"georgia": ["Asia/Tbilisi", "America/New_York"], "samoa": ["Pacific/Apia", "Pacific/Pago_Pago"]}
    known = old_cities | countries | cities | shared | {_key(name): [name] for name in full_names}
    return {key: zones for key, zones in known.items() if zones}


def _table(file: str) -> list[list[str]]:
    """From the tzdata package, so that every host takes the same names."""
    lines = resources.files("tzdata").joinpath(file).read_text("utf-8").splitlines()
    return [line.split("\t") for line in lines if line and not line.startswith("#")]
