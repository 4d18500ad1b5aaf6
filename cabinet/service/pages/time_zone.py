"""Picking the time zone: first a region, then a city that keeps the same time."""

from collections.abc import Callable, Sequence
from datetime import datetime
from functools import partial
from zoneinfo import ZoneInfo

from cabinet.jobs import log_failure
from cabinet.options import Value
from cabinet.scenes.sounds import Sound
from cabinet.service.page import Keys, Menu, Title
from cabinet.service.widgets.listing import Listing, LongRows, Row
from cabinet.service.widgets.waiting import wait
from cabinet.settings import TIME_ZONE
from cabinet.store.days import sane_seconds
from cabinet.time_zones import UTC, city_zones
from cabinet.ui.hints import Icon
from cabinet.ui.palette import LIGHT_GREEN
from cabinet.ui.screen import Hint

REGIONS = ("Europe", "America", "Asia", "Africa", "Australia", "Pacific", "Atlantic", "Indian", "Antarctica")
_LIKELY_ZONES = {"en": "Europe/London", "sk": "Europe/Bratislava", "ro": "Europe/Bucharest"}  # where the cursor starts


def city_of(zone: str) -> str:
    return zone.rpartition("/")[2].replace("_", " ")


def time_zone_row(menu: Menu, line: Row, value: Value) -> Row:
    """Make the setting's row open the picker."""
    shown = city_of(str(value)) if value else menu.text("label.system_zone")
    return line._replace(value=shown, act=lambda: menu.open(RegionsPage(menu)), free=True)


class RegionsPage(Listing):
    def __init__(self, menu: Menu, title: Title = "time_zone", then: Callable[[], object] | None = None) -> None:
        """Make the page. The set-up passes `then`, to be called once a zone is stored; without it the page closes."""
        super().__init__(menu, title, self._regions)
        self._then = then or partial(menu.close, self)
        self._trusts_clock = then is None  # the set-up asks for the time afterwards
        region = self._zone.partition("/")[0]
        self.place = REGIONS.index(region) if region in REGIONS else 0

    @property
    def _zone(self) -> str:
        return self.menu.store.settings.text(TIME_ZONE.key)

    def _regions(self) -> list[Row]:
        menu, words = self.menu, self.menu.text("help.time_zone")
        regions = [
            Row(
                region,
                menu.text(f"region.{region.lower()}"),
                words,
                city_of(self._zone) if self._zone.startswith(f"{region}/") else "",
                partial(self._open, region),
                free=True,
            )
            for region in REGIONS
        ]
        return [
            *regions,
            Row(UTC, UTC, menu.text("help.utc"), act=partial(self._pick, UTC), verb="use"),
            Row("system", menu.text("label.system_zone"), words, act=partial(self._pick, ""), verb="use"),
        ]

    def _open(self, region: str) -> None:
        def load() -> list[ZoneInfo]:
            return [ZoneInfo(name) for name in sorted(city_zones(), key=city_of) if name.startswith(f"{region}/")]

        def loaded(zones: list[ZoneInfo]) -> None:
            self.menu.open(_CitiesPage(self.menu, region, zones, self._pick, self._trusts_clock))

        wait(self.menu, self.title, lambda done, _: self.menu.jobs.submit(load, done, log_failure), loaded)

    def _pick(self, zone: str) -> None:
        wait(self.menu, self.title, partial(self.menu.store.settings.set, TIME_ZONE.key, zone), lambda _: self._then())


class _CitiesPage(Listing):
    """A region's cities, each with its time or else its offset from UTC. Left and right jump from letter to letter."""

    def __init__(
        self, menu: Menu, region: str, zones: list[ZoneInfo], pick: Callable[[str], None], trusts_clock: bool
    ) -> None:
        super().__init__(menu, lambda: menu.text(f"region.{region.lower()}"), lambda: LongRows(zones, self._city))
        self._pick, self._trusts_clock = pick, trusts_clock
        self._in_use = menu.store.settings.text(TIME_ZONE.key)
        names = [zone.key for zone in zones]
        initials = [city_of(name)[0] for name in names]
        self._letter_places = sorted({initials.index(letter) for letter in initials})
        first = self._in_use or _LIKELY_ZONES.get(menu.screen.texts.language)
        self.place = names.index(first) if first in names else 0

    @property
    def hints(self) -> Sequence[Hint]:
        choose, *rest = super().hints
        return choose, (Icon.SIDEWAYS, "service.hint.letter"), *rest

    def step(self, keys: Keys) -> None:
        if not keys.across:
            super().step(keys)
            return
        places = self._letter_places[:: keys.across]
        self.place = next((place for place in places if (place - self.place) * keys.across > 0), places[0])
        self.menu.sound(Sound.MOVE)

    def _city(self, _: int, zone: ZoneInfo) -> Row:
        now = datetime.fromtimestamp(sane_seconds(self.menu.diagnostics.wall_clock()), zone)
        offset = f"{now:%z}"
        return Row(
            zone.key,
            city_of(zone.key),
            self.menu.text("help.city"),
            f"{now:%H:%M}" if self._trusts_clock else f"{UTC}{int(offset[:3]):+}:{offset[3:5]}".removesuffix(":00"),
            partial(self._pick, zone.key),
            "use",
            colour=LIGHT_GREEN if zone.key == self._in_use else None,
            free=True,
        )
