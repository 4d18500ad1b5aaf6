"""What the scenes share: the store, the games, the screen, sound, chance, and the session of the player who is here."""

from collections.abc import Callable
from typing import Any, NamedTuple

from cabinet.games.catalogue import Catalogue
from cabinet.games.contract import FACTS, TICKS_PER_SECOND, Cues, Options
from cabinet.games.game import Game
from cabinet.jobs import Jobs
from cabinet.replay.match import Match
from cabinet.scenes.game_faults import GameFaults
from cabinet.scenes.session import PlaySession
from cabinet.shown_log import ShownLog
from cabinet.store.store import Store
from cabinet.ui.hints import Icon
from cabinet.ui.screen import Hint, Screen
from hardware.ports import Speaker

WAIT_TICKS = 30 * TICKS_PER_SECOND


class Seeds(NamedTuple):
    """Two streams of seeds, so that how long the demos ran has no bearing on the cards a player is dealt."""

    for_players: Callable[[], int]
    for_demos: Callable[[], int]


class SceneContext:
    def __init__(
        self, store: Store, catalogue: Catalogue, jobs: Jobs, screen: Screen, speaker: Speaker, seeds: Seeds
    ) -> None:
        self.store = store
        self.catalogue = catalogue
        self.jobs = jobs
        self.screen = screen
        self.seeds = seeds
        self.shown_log = ShownLog()
        self.game_faults = GameFaults()
        self.muted = False
        self.controls_used = 0  # on any screen since the last game ended, for the alert about dead switches
        self.wiring_fault: str | None = None
        self._speaker = speaker
        self._session: PlaySession | None = None

    @property
    def free_play(self) -> bool:
        return bool(self.store.settings["free_play"])

    @property
    def wait_ticks(self) -> int:
        """How long a screen waits for a player who touches nothing. Shorter waits are shares of it."""
        return WAIT_TICKS

    @property
    def session(self) -> PlaySession:
        """The session of whoever is at the cabinet. There is one from `choose` until `end_session`."""
        if self._session is None:
            raise LookupError("no game has been chosen")
        return self._session

    def choose(self, game: Game[Any]) -> None:
        self._session = PlaySession(game, self.usual_options(game))

    def end_session(self) -> PlaySession | None:
        """Forget the last player, whose game may hold a whole deck of photos. Returns their session, if any."""
        session, self._session = self._session, None
        return session

    def note_name(self, player: int, name: str) -> None:
        """Remember the name that a player signed, and put it on their earlier scores of this session that have none."""
        self.session.names[player] = name
        for placing in self.session.take_unsigned(player):
            if placing.entry:
                self.store.scores.sign(placing.entry, name)

    def games(self) -> list[Game[Any]]:
        """Return the games that can be played now."""
        switched_off = self.game_faults.switched_off
        return [self.catalogue[game] for game in self.store.settings.games_on if game not in switched_off]

    def out_of_order_reason(self) -> str | None:
        """Return why nobody can play, as the last part of a text's key `out_of_order.<reason>`."""
        if self.wiring_fault:
            return "wiring"
        if not (self.free_play or self.store.takes_money):
            return "storage"
        return None if self.games() else "games"

    def usual_options(self, game: Game[Any]) -> Options:
        """Return a game's options as its intro first offers them."""
        return {**self.store.settings.game_options(game.id), **FACTS}

    def demo(self, game: Game[Any]) -> Match | None:
        """Start a match for the game's bot, unless one has gone wrong before."""
        if game.id in self.game_faults.no_demos:
            return None
        return Match(game, self.usual_options(game), self.screen).begin(self.seeds.for_demos(), by_bot=True)

    def best_points(self, match: Match) -> int | None:
        top = self.store.scores.top(match.game.id, match.board())
        return top[0].points if top else None

    def sound(self, name: str) -> None:
        if not self.muted:
            self._speaker.play(name)

    def play_cues(self, cues: Cues) -> str | None:
        """Play a game's sounds, and return its background sound for the scene to keep."""
        for name in cues.sounds:
            self.sound(name)
        return cues.loop

    def invitation(self) -> Hint:
        """Return what a passer-by has to do to play: press start, or insert a coin."""
        affordable = any(self.store.ledger.can_afford(game.id) for game in self.games())
        return (Icon.START, "call.start") if affordable else (Icon.COIN, "call.coin")

    def money(self, cents: int) -> str:
        return self.store.settings.money(cents, self.screen.texts)
