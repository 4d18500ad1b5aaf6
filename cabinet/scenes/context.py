"""What the scenes share: the store, the screen, sound and chance, and the visit of the player who is here now."""

from collections.abc import Callable
from typing import Any, NamedTuple

from cabinet.games.contract import PAID, Cues, Options
from cabinet.games.game import Game
from cabinet.games.registry import GAMES
from cabinet.replay.match import Match
from cabinet.scenes.game_faults import GameFaults
from cabinet.scenes.mash_filter import MashFilter
from cabinet.shown_log import ShownLog
from cabinet.store.ledger import Play
from cabinet.store.memory import Span
from cabinet.store.scores import Placing
from cabinet.store.store import Store
from cabinet.ui.hints import Icon
from cabinet.ui.screen import Hint, Screen
from hardware.ports import Speaker


class Seeds(NamedTuple):
    """Two streams, so that how long the demos ran has no bearing on the cards a player is dealt."""

    for_players: Callable[[], int]
    for_demos: Callable[[], int]


class BoardChoice(NamedTuple):
    game: Game[Any]
    name: str
    span: Span


class PlaySession:
    """A player's choices, and how their game went. Each scene fills in what the next one needs."""

    match: Match  # from play on

    def __init__(self, game: Game[Any], options: Options) -> None:
        self.game = game
        self.options = options
        self.play: Play | None = None  # paid for, and neither finished nor refunded yet
        self.placings: tuple[Placing, ...] | None = None  # None until the scores are stored
        self.mash_filter = MashFilter(0)
        self.last_name = ""
        self._refund: Callable[[Play], None] | None = None

    def paid_for(self, play: Play) -> None:
        if self._refund:
            self._refund(play)
        else:
            self.play, self.options = play, {**self.options, PAID: play.paid}

    def cut_short(self, refund: Callable[[Play], None]) -> None:
        """The visit is over. Its play is refunded now, or on arrival if the payment is still on its way to the disk."""
        play, self.play, self._refund = self.play, None, refund
        if play:
            refund(play)


class SceneContext:
    def __init__(self, store: Store, screen: Screen, speaker: Speaker, seeds: Seeds, journal: ShownLog) -> None:
        self.store = store
        self.screen = screen
        self.seeds = seeds
        self.journal = journal
        self.game_faults = GameFaults()
        self.muted = False
        self.controls_used = 0  # on any screen since the last game ended, for the alert about dead switches
        self.wiring_fault: str | None = None
        self._speaker = speaker
        first = GAMES[store.settings.games_on[0]]
        self.session = PlaySession(first, self.usual_options(first))

    @property
    def free_play(self) -> bool:
        return bool(self.store.settings["free_play"])

    def games(self) -> list[Game[Any]]:
        """Those that can be played now."""
        return [GAMES[game] for game in self.store.settings.games_on if game not in self.game_faults.switched_off]

    def out_of_order_reason(self) -> str | None:
        """Why nobody can play, as the last part of a catalogue key `out_of_order.<trouble>`."""
        if self.wiring_fault:
            return "wiring"
        if not (self.free_play or self.store.takes_money):
            return "storage"
        return "games" if self.game_faults.switched_off and not self.games() else None

    def usual_options(self, game: Game[Any]) -> Options:
        return {**self.store.settings.game_options(game.id), PAID: False}

    def choose(self, game: Game[Any]) -> None:
        self.session = PlaySession(game, self.usual_options(game))

    def demo(self, game: Game[Any]) -> Match | None:
        """The game's bot at play, unless that has gone wrong before."""
        if game.id in self.game_faults.no_demos:
            return None
        return Match(game, self.usual_options(game), self.screen).begin(self.seeds.for_demos(), by_bot=True)

    def best_points(self, match: Match) -> int | None:
        top = self.store.scores.top(match.game.id, match.game.board(match.options))
        return top[0].points if top else None

    def sound(self, name: str) -> None:
        if not self.muted:
            self._speaker.play(name)

    def perform(self, cues: Cues) -> str | None:
        """Plays the sounds, and returns the background sound for the scene to keep."""
        for name in cues.sounds:
            self.sound(name)
        return cues.loop

    def invitation(self) -> Hint:
        """What a passer-by has to do."""
        affordable = any(self.store.ledger.can_afford(game.id) for game in self.games())
        return (Icon.START, "call.start") if affordable else (Icon.COIN, "call.coin")

    def money(self, cents: int) -> str:
        return self.store.settings.money(cents, self.screen.texts)
