"""A play session: one player's or pair's choices, and how their games went."""

from collections import Counter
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
        self.best: int | None = None  # the record on the match's board, before the match
        self.placings: tuple[Placing, ...] | None = None  # None until the scores are stored
        self.mash_filter = MashFilter(0)
        self.rematch = False  # the intro is to take the credits at once
        self.names: dict[int, str] = {}  # by player, once they have signed
        self.wins: Counter[int] = Counter()  # by player
        self._unsigned: dict[int, list[Placing]] = {}  # by player: earlier games that they went on from without signing
        self._refund: Callable[[Play], None] | None = None

    def forget_players(self) -> None:
        self.names, self.wins, self._unsigned = {}, Counter(), {}

    def ask_for_rematch(self) -> None:
        """Go straight on to the next game, and keep this one's scores for when their players sign."""
        self.rematch = True
        for player, placing in enumerate(self.placings or (), 1):
            if placing.ranks:
                self._unsigned.setdefault(player, []).append(placing)

    def has_scores_to_sign(self) -> bool:
        placings = enumerate(self.placings or (), 1)
        return any(placing.ranks or self._unsigned.get(player) for player, placing in placings)

    def bring_back_unsigned(self) -> None:
        """Give each player whose last game does not rank an earlier one that does, so that they are asked to sign."""
        self.placings = tuple(
            self._unsigned[player].pop() if not placing.ranks and self._unsigned.get(player) else placing
            for player, placing in enumerate(self.placings or (), 1)
        )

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
