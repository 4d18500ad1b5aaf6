"""Business days. A bar's Friday runs past midnight, so a day ends at the hour that the operator sets.

A day is a date's ordinal. It only labels records: their order is always that of their ids.
Local time is that of one zone for the whole process, which follows the `time_zone` setting.
"""

from collections.abc import Mapping
from datetime import date, datetime, timedelta
from zoneinfo import ZoneInfo

from cabinet.time_zones import find_zone

EARLIEST_YEAR = 2025  # a clock that shows an earlier one has never been set
_LATEST_SECONDS = 32_000_000_000  # about the year 3000
_SET_FROM_SECONDS = datetime(EARLIEST_YEAR, 1, 1).timestamp()

_zone: ZoneInfo | None = None


def use_zone(name: str) -> None:
    """Make this IANA zone the local one, or the system's if the name is empty."""
    global _zone
    _zone = ZoneInfo(name) if name else None


def follow_zone(stored_settings: Mapping[str, object]) -> None:
    """Use the zone that these stored settings name. An open store does it by itself."""
    name = str(stored_settings.get("time_zone", ""))
    use_zone((name and find_zone(name)) or "")


def sane_seconds(clock: float) -> int:
    """Limit a clock's reading to the range that dates can show."""
    return int(min(clock, _LATEST_SECONDS)) if clock > 0 else 0


def clock_is_set(seconds: int) -> bool:
    return seconds >= _SET_FROM_SECONDS


def local_time(seconds: int) -> datetime:
    """Return what a clock on the wall shows, without a zone attached."""
    return datetime.fromtimestamp(sane_seconds(seconds), _zone).replace(tzinfo=None)


def unix_seconds(wall_time: datetime) -> int:
    """Return the moment at which a clock on the wall shows this time."""
    return int(wall_time.replace(tzinfo=_zone).timestamp())


def business_day(seconds: int, ends_hour: int) -> int:
    return (local_time(seconds) - timedelta(hours=ends_hour)).toordinal()


def week_of(day: int) -> int:
    """Return the number of a day's week. Weeks start on Monday, as day 1 did."""
    return (day - 1) // 7


def date_of(day: int) -> date:
    return date.fromordinal(max(1, min(day, date.max.toordinal())))


def stamp(seconds: int) -> str:
    """Format Unix seconds as a local date and time."""
    return local_time(seconds).isoformat(" ", "seconds")
