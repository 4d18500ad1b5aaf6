"""What the scenes share: the store, the games, the screen, sound, chance, and the session of the player who is here."""

from collections import Counter
from collections.abc import Callable
from typing import Any, NamedTuple

from cabinet.games.catalogue import Catalogue
from cabinet.games.contract import FACTS, STICKS, TICKS_PER_SECOND, Cues, Options
from cabinet.games.game import Game, Mode
from cabinet.jobs import Jobs
from cabinet.options import Value
from cabinet.replay.match import Match
from cabinet.scenes.claim_codes import ClaimCodes
from cabinet.scenes.game_faults import GameFaults
from cabinet.scenes.network_watch import NetworkWatch
from cabinet.scenes.session import PlaySession
from cabinet.shown_log import ShownLog
from cabinet.store.db.snapshot import Span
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
        self.phones = ClaimCodes(store, jobs)
        self.muted = False
        self.network = NetworkWatch(store, jobs)
        self.footer_tick = -1  # when a footer was last drawn, since a coin's notice pops up over its credits
        self.attract_turns: Counter[str] = Counter()  # by game, so that attract mode goes on where it was woken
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
        return self.store.scores.wait_ticks(WAIT_TICKS)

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

    def modes(self, game: Game[Any]) -> list[Mode]:
        """Return the modes of a game that this panel has enough sticks for."""
        sticks = self.store.settings.number("panel.sticks")
        return [mode for mode in game.modes if mode.min_sticks <= sticks] or [game.modes[0]]

    def with_playable_mode(self, game: Game[Any], options: Options) -> dict[str, Value]:
        """Return the options, with the first mode in place of one that needs more sticks."""
        modes = self.modes(game)
        return {**options} if game.mode(options) in modes else game.in_mode(options, modes[0])

    def usual_options(self, game: Game[Any], mode: Mode | None = None) -> Options:
        """Return a game's options as the operator set them, or in another mode. Their DAY is never tonight."""
        options = {**self.store.settings.game_options(game.id), **FACTS, STICKS: self.store.settings["panel.sticks"]}
        return self.with_playable_mode(game, game.in_mode(options, mode) if mode else options)

    def best_points(self, match: Match) -> int | None:
        top = self.store.scores.top(match.game.id, match.board(), Span.TODAY if match.mode.daily else Span.ALL_TIME)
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
        """Return what a passer-by has to do to play: press start or touch the screen, or first insert a coin."""
        if not any(self.store.ledger.can_afford(game.id) for game in self.games()):
            return Icon.COIN, "call.coin"
        return Icon.START, "call.touch" if self.screen.touch else "call.start"

    def money(self, cents: int) -> str:
        return self.store.settings.money(cents, self.screen.texts)
