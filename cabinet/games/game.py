"""A game as the cabinet sees it: its rules, bot and pictures, and the facts that menus and boards need.

The texts word a game under its id: `<id>.title`, `<id>.tagline`, and `<id>.unit` if it scores something other
than points.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import suppress
from types import MappingProxyType
from typing import Generic, NamedTuple, Protocol, TypeVar

from pygame import Rect

from cabinet.games.contract import Bot, Cues, Inputs, Options, Rules
from cabinet.options import Option, Value
from cabinet.texts import Texts
from cabinet.ui.palette import Colour
from cabinet.ui.screen import Screen
from cabinet.ui.targets import Targets


class Finale(Protocol):
    """The ending as it plays out on the play field, before the thank-you screen: the marks land, the cover opens."""

    @property
    def ticks(self) -> int:
        """How long it lasts: three seconds at most, since a keen player is waiting."""

    def step(self) -> Cues:
        """Play one tick."""

    def draw(self, screen: Screen) -> None:
        """Draw the whole canvas."""


class Outro(Protocol):
    """The game's part of the thank-you screen: the code revealed, the bonus counted up."""

    @property
    def ticks(self) -> int:
        """How long the screen stays when left alone."""

    def step(self, inputs: Inputs) -> Cues:
        """Play one tick. It gets the stick and swipes alone: the buttons leave the screen."""

    def draw(self, screen: Screen, area: Rect) -> None:
        """Draw over the cabinet's backdrop, between its heading and its hints: at least 208 x 180."""


class View(Protocol):
    """Draws the rules' state and never changes it. Any number of ticks may pass between two calls."""

    def draw(self, screen: Screen) -> None:
        """Draw the whole canvas, control hints included."""

    def draw_preview(self, screen: Screen, area: Rect) -> None:
        """Draw a live window on the game for the select screen: from 92 x 56 to 150 x 130."""

    def outro(self) -> Outro:
        """Make the outro. It is asked for once, when the rules have a result."""


class Poster(NamedTuple):
    """A page of the game's own for attract mode."""

    ticks: int
    draw: Callable[[Screen, Rect, Options, int], None]  # over the backdrop, in an area, at a tick


class Mode(NamedTuple):
    """One way to play a game. A game with modes has the option `<id>.mode`, whose choices are their ids."""

    id: str
    at_once: bool = False  # two play at the same time, so the rules get the two sides' inputs apart
    min_sticks: int = 1  # it is offered only on a panel with this many
    daily: bool = False  # it changes with DAY, and only a name's first try of the day counts
    without: tuple[str, ...] = ()  # keys of the options that mean nothing in this mode, which the intro leaves out


CLASSIC = Mode("classic")


class Verdict(NamedTuple):
    """How a game for two came out."""

    winner: int | None  # 1 or 2; None for a draw


class PhotoOptions(NamedTuple):
    """The options through which a game takes an organiser's photos, which it finds in `screen.photos`."""

    pictures: str  # the key of the option that names the picture deck
    size: str  # the key of the option that decides how many photos are shown
    subtitle: str  # the key of the option that an event's subtitle replaces
    photos_needed: Callable[[str], int]  # for a value of `size`


R = TypeVar("R", bound=Rules)


class Game(NamedTuple, Generic[R]):
    id: str
    rules_version: int  # raised whenever the same seed and inputs would give another game
    colour: Colour
    options: tuple[Option, ...]  # their keys start with the id
    rules: Callable[[int, Options], R]  # from a seed
    view: Callable[[R], View]
    bot: Callable[[R, int], Bot]  # with a seed of its own
    board: Callable[[Options], str]  # options that change what a score is worth give another name
    board_title: Callable[[Texts, str], str]
    draw_lesson: Callable[[Screen, Rect, Options, int], None]  # how to play, at a tick, in at least 200 x 104
    players: Callable[[Options], int] = lambda options: 1  # how many pay
    fewer_is_better: bool = False
    faster_wins_ties: bool = True  # on a full tie the earlier game stays above
    idle_ticks: int | None = None  # untouched for this long, the game is given up; None if it soon ends by itself
    poster: Poster | None = None
    shows_champion: bool = False  # attract mode replays its best game
    # Fills the view's caches as the cabinet starts, so that no frame pays for them. A generator, run to its end.
    warm_up: Callable[[Screen], Iterator[None]] = lambda screen: iter(())
    oldest_rules_version: int | None = None  # replays back to this one still play, with RULES_VERSION in the options
    modes: tuple[Mode, ...] = (CLASSIC,)
    # What can be touched now, worked out without drawing. Without it a tap is A, and a swipe pushes the stick.
    targets: Callable[[R, Screen], Targets] | None = None
    finale: Callable[[R], Finale] | None = None
    verdict: Callable[[R], Verdict | None] | None = None  # without it, the better of two scores wins
    turn: Callable[[R], int] = lambda rules: 1  # whose turn it is, 1 or 2, for a cocktail table
    urgent: Callable[[R], bool] = lambda rules: False  # time is running out, so the music tightens
    # Slow work that `rules` needs, such as making a puzzle. It runs off the frame thread first, and fills a cache.
    prepare: Callable[[Options], object] | None = None
    score_unit: Callable[[Texts, str], str] = lambda texts, board: ""  # for a board that does not count `<id>.unit`
    photo_options: PhotoOptions | None = None
    # A digest of the data files that the rules read for these options. A replay made with other data is refused.
    fingerprint: Callable[[Options], str] = lambda options: ""
    # Subfolders that a data pack may bring, each with a check of a file's bytes and name that raises BadInput.
    pack_checks: Mapping[str, Callable[[bytes, str], object]] = MappingProxyType({})
    file_faults: Callable[[], Iterable[str]] = tuple  # its data files that are broken and left out, for an alert

    def mode(self, options: Options) -> Mode:
        return next((mode for mode in self.modes if mode.id == options.get(f"{self.id}.mode")), self.modes[0])

    @property
    def mode_option(self) -> Option | None:
        """The option that chooses among the modes. In a game with one mode, `<id>.mode` is an option like any other."""
        named = (option for option in self.options if option.key == f"{self.id}.mode")
        return next(named, None) if len(self.modes) > 1 else None

    def in_mode(self, options: Options, mode: Mode) -> dict[str, Value]:
        """Return the options with this mode chosen."""
        return {**options, self.mode_option.key: mode.id} if self.mode_option else {**options}

    def defaults(self) -> Options:
        return {option.key: option.default for option in self.options}

    def max_players(self, options: Options) -> int:
        """Return the most players who could pay, after one change of these options in the intro."""
        most = 1
        changes = [
            {option.key: value}
            for option in self.options
            if option.player
            for value in option.all_choices or (option.nudge(option.default, 1),)
        ]
        for change in ({}, *changes):
            with suppress(Exception):  # it is reported by the guard, when a player makes that choice
                most = max(most, int(self.players({**options, **change})))
        return most

    def rank_key(self, points: int, ticks: int) -> tuple[int, int]:
        """Return a key that sorts the best score first."""
        return (points if self.fewer_is_better else -points, ticks if self.faster_wins_ties else 0)
