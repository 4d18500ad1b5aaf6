"""Everything the operator can set, described once and grouped as the service menu shows it.

The values live in the store (`cabinet.store.settings`). A game's own options join its group by themselves.
"""

import json
from collections.abc import Mapping
from typing import Any, NamedTuple

from cabinet.errors import BadInput
from cabinet.games.game import Game
from cabinet.options import Option, Value
from cabinet.photos import shelf
from cabinet.texts import ENGLISH, Texts, catalogue, languages
from cabinet.time_zones import find_zone
from hardware.controls.touch_axes import TOUCH_AXES

Games = Mapping[str, Game[Any]]

MAX_CENTS = 1_000_000
BUILTIN_PICTURES = shelf.BUILTIN
CURRENCY_SIGNS = {"EUR": "€", "GBP": "£", "USD": "$", "RON": "lei", "CZK": "Kč", "CHF": "CHF", "PLN": "PLN"}

PRICES = (
    Option("free_play", True),
    Option("credit.cents", 50, least=1, most=MAX_CENTS, step=5),
    Option("coin.cents", 50, least=1, most=MAX_CENTS, step=5),
    Option("currency", "EUR", choices=tuple(CURRENCY_SIGNS)),
    Option("bonus.credits", 0, most=20),
    Option("bonus.cents", 200, least=1, most=MAX_CENTS, step=50),
    Option("credit.cap", 99, least=1, most=999),
)
SOUND_OUTPUT = Option("sound.output", "auto", most=64)  # any name, since the card may not be plugged in
SOUND = (
    Option("volume", 70, step=10),
    Option("attract_sound", False),
    Option("quiet.from", 0, most=23),
    Option("quiet.until", 0, most=23),
    Option("quiet.volume", 20, step=10),
    SOUND_OUTPUT,
    Option("music.volume", 70, step=10),
)
SCREEN = (
    Option("rotation", 0, choices=(0, 90, 180, 270)),
    Option("overscan", 0, most=10),
    Option("blank_minutes", 0, most=240, step=5),
    Option("overlay", False),
    Option("screen.shape", "auto", choices=("auto", "4:3", "16:9", "square")),
)
PANEL = (
    Option("panel.sticks", 1, choices=(1, 2)),
    Option("panel.cocktail", False),
    Option("touch.axes", "normal", choices=TOUCH_AXES),
)
DAY_ENDS_HOUR = Option("day_ends_hour", 4, most=23)
BOOKS = (DAY_ENDS_HOUR, Option("refund.limit", 3, least=1, most=9))

# An event's own words. They are read like settings, and are empty when no event is running.
EVENT_NAME = Option("event.name", "", most=40, operator=False)
EVENT_TITLE = Option("event.title", "", most=60, operator=False)
EVENT_SUBTITLE = Option("event.subtitle", "", most=40, operator=False)
EVENT_THANKS = Option("event.thanks", "", most=60, operator=False)


class Group(NamedTuple):
    """A page of settings."""

    id: str  # `prices`, `games`, a game's id, `sound`, `screen`, `venue`, `books` or `panel`
    title_key: str
    options: tuple[Option, ...]


class _GameSwitch(Option):
    """`<game>.enabled`, labelled by the game's title, so that a new game needs no texts for it."""

    def label(self, texts: Texts) -> str:
        return texts(f"{self.key.partition('.')[0]}.title")

    def help(self, texts: Texts, value: Value) -> str:
        return texts("option.game.enabled.help")


class _GamePrice(Option):
    """`<game>.credits`, worded alike for every game."""

    def label(self, texts: Texts) -> str:
        return texts("option.game.credits.label")

    def help(self, texts: Texts, value: Value) -> str:
        return texts("option.game.credits.help")


class _Language(Option):
    """The language option. Each language is shown under its own name, so that its speakers can find it."""

    def word(self, texts: Texts, value: Value) -> str:
        try:
            return catalogue(str(value)).get("language.name", str(value))
        except BadInput:
            return str(value)


class _CabinetName(Option):
    """The cabinet's name, which cannot be blank. The store makes the first one."""

    def parse(self, text: str) -> Value:
        if not text.strip():
            raise BadInput(f"{self.key} cannot be empty")
        return super().parse(text.strip())


class _TimeZone(Option):
    """An IANA time zone in any letter case, or nothing for the system's."""

    def parse(self, text: str) -> Value:
        name = text.strip()
        if (zone := find_zone(name) if name else "") is None:
            raise BadInput(
                f"{self.key} cannot be {json.dumps(text[:40], ensure_ascii=False)}: it must be {self.allowed}"
            )
        return zone

    @property
    def allowed(self) -> str:
        return "an IANA name such as Europe/Bratislava, or empty for the system's zone"


TIME_ZONE = _TimeZone("time_zone", "", most=64)


def groups(games: Games) -> tuple[Group, ...]:
    def page(name: str, *options: Option) -> Group:
        return Group(name, f"settings.group.{name}", options)

    def game_page(game: Game[Any]) -> Group:
        own = (option for option in game.options if option.operator)
        return Group(game.id, f"{game.id}.title", (_GamePrice(f"{game.id}.credits", 1, least=1, most=9), *own))

    language = _Language("language", ENGLISH, choices=languages())
    return (
        page("prices", *PRICES),
        page("games", *(_GameSwitch(f"{game}.enabled", True) for game in games)),
        *map(game_page, games.values()),
        page("sound", *SOUND),
        page("screen", *SCREEN),
        page("venue", language, Option("venue.message", "", most=60), Option("name_filter", True), TIME_ZONE),
        page("books", *BOOKS, Option("venue.share", 0, step=5), _CabinetName("cabinet.name", "", most=24)),
        page("panel", *PANEL),
        page("network", Option("network.web", False)),
    )


def format_money(cents: int, currency: str, texts: Texts) -> str:
    """Word an amount: `€0.50` in English, `0,50 €` in Slovak. A sign made of letters always follows it."""
    whole, part = divmod(abs(cents), 100)
    amount = f"{whole}{texts('money.point')}{part:02}"
    sign = CURRENCY_SIGNS.get(currency, currency)
    worded = f"{amount} {sign}" if sign.isalpha() else texts("money.pattern", amount=amount, sign=sign)
    return f"-{worded}" if cents < 0 else worded
