"""A game as the cabinet sees it: its rules, bot and pictures, and the facts that menus and boards need.

The catalogue words a game under its id: `<id>.title`, `<id>.tagline`, and `<id>.unit` if it scores something other
than points. Whatever is called only to play or draw may be named with `cabinet.later`, to keep the start short.
"""

from collections.abc import Callable, Iterator
from typing import Generic, NamedTuple, Protocol, TypeVar

from pygame import Rect

from cabinet.games.contract import Bot, Cues, Inputs, Options, Rules
from cabinet.options import Option
from cabinet.texts import Texts
from cabinet.ui.palette import Colour
from cabinet.ui.screen import Screen


class Outro(Protocol):
    """The game's part of the thank-you screen: the code revealed, the bonus counted up."""

    @property
    def ticks(self) -> int:
        """How long the screen stays when left alone."""

    def step(self, inputs: Inputs) -> Cues:
        """One tick. It gets the stick alone: the buttons leave the screen."""

    def draw(self, screen: Screen, area: Rect) -> None:
        """Over the cabinet's backdrop, between its heading and its hints: at least 208 x 180."""


class View(Protocol):
    """Draws the rules' state and never changes it. Any number of ticks may pass between two calls."""

    def draw(self, screen: Screen) -> None:
        """The whole canvas, control hints included."""

    def draw_preview(self, screen: Screen, area: Rect) -> None:
        """A live window on the game for the select screen: from 92 x 56 to 150 x 130."""

    def outro(self) -> Outro:
        """Asked for once, when the rules have a result."""


class Poster(NamedTuple):
    """A page of the game's own for attract mode."""

    ticks: int
    draw: Callable[[Screen, Rect, Options, int], None]  # over the backdrop, in an area, at a tick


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
    # Fills the view's caches in small steps, one a tick, so that no frame pays for them all.
    warm_up: Callable[[Screen], Iterator[None]] = lambda screen: iter(())

    def defaults(self) -> Options:
        return {option.key: option.default for option in self.options}

    def rank_key(self, points: int, ticks: int) -> tuple[int, int]:
        """Lower is better."""
        return (points if self.fewer_is_better else -points, ticks if self.faster_wins_ties else 0)
