"""A play session: one player's or pair's choices, and how their game went."""

from collections.abc import Callable
from typing import Any

from cabinet.games.contract import PAID, Options
from cabinet.games.game import Game
from cabinet.replay.match import Match
from cabinet.scenes.mash_filter import MashFilter
from cabinet.store.ledger import Play
from cabinet.store.scores import Placing


class PlaySession:
    """Lasts from choosing a game until the cabinet is back in attract mode. Each scene fills in what the next needs."""

    match: Match  # from play on

    def __init__(self, game: Game[Any], options: Options) -> None:
        self.game = game
        self.options = options
        self.play: Play | None = None  # paid for, and neither finished nor refunded yet
        self.placings: tuple[Placing, ...] | None = None  # None until the scores are stored
        self.mash_filter = MashFilter(0)
        self.last_name = ""
        self.names: dict[int, str] = {}  # by player, once they have signed
        self._unsigned: dict[int, list[Placing]] = {}  # by player: earlier games that they went on from without signing
        self._refund: Callable[[Play], None] | None = None

    def take_unsigned(self, player: int) -> list[Placing]:
        return self._unsigned.pop(player, [])

    def paid_for(self, play: Play) -> None:
        if self._refund:
            self._refund(play)
        else:
            self.play, self.options = play, {**self.options, PAID: play.paid}

    def cut_short(self, refund: Callable[[Play], None]) -> None:
        """End the session, and refund its play: now, or on arrival if the payment is still on its way to the disk."""
        play, self.play, self._refund = self.play, None, refund
        if play:
            refund(play)
