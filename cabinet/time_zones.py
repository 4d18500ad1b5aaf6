"""The names of the time zones that the cabinet can be set to, from the system's database or the tzdata package."""

import zoneinfo
from functools import cache
from importlib.resources import files
from pathlib import Path

UTC = "UTC"
_TABLE = "zone.tab"  # one zone for each part of each country, without the old and technical names


@cache
def city_zones() -> tuple[str, ...]:
    """Return the zones that are named by region and city, such as `Europe/Bratislava`, in alphabetical order."""
    system = next((path for folder in zoneinfo.TZPATH if (path := Path(folder, _TABLE)).is_file()), None)
    lines = (system or files("tzdata.zoneinfo") / _TABLE).read_text(encoding="utf-8").splitlines()
    return tuple(sorted(line.split("\t")[2] for line in lines if line and not line.startswith("#")))


def find_zone(name: str) -> str | None:
    """Return a zone's name as IANA spells it, given in any letter case. Returns None if there is no such zone."""
    wanted = name.lower()
    return next((zone for zone in (UTC, *city_zones()) if zone.lower() == wanted), None) or _all_zones().get(wanted)


@cache
def _all_zones() -> dict[str, str]:
    """Slow: it opens every file of the database."""
    return {zone.lower(): zone for zone in zoneinfo.available_timezones() - {"localtime"}}
