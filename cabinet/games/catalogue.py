"""The games that a cabinet has. `cabinet.app.game_loader` finds and checks them."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any, NamedTuple

from cabinet.games.game import Game


class LeftOut(NamedTuple):
    """A game, or a part of a file, that is broken and that the cabinet runs without."""

    name: str  # a game's id, or a file's name
    cause: str


class Catalogue(Mapping[str, Game[Any]]):
    """The games by id, in the order of the select screen."""

    def __init__(self, games: Iterable[Game[Any]] = (), left_out: Iterable[LeftOut] = ()) -> None:
        self._games = {game.id: game for game in games}
        self.left_out = tuple(left_out)
        # The game that shows an organiser's photos, if there is one, and how it takes them.
        self.photo_game = next((game for game in self._games.values() if game.photo_options), None)
        self.photo_options = self.photo_game.photo_options if self.photo_game else None

    def __getitem__(self, game_id: str) -> Game[Any]:
        return self._games[game_id]

    def __iter__(self) -> Iterator[str]:
        return iter(self._games)

    def __len__(self) -> int:
        return len(self._games)
