"""The rules that Matching's modes share, and the classic game. seeds/matching.md has them in words."""

from abc import ABC, abstractmethod
from typing import Any

from cabinet.games.contract import RULES_VERSION, TICKS_PER_SECOND, A, Cues, Inputs, Options, Score
from cabinet.games.dice import Dice
from cabinet.games.matching.sizes import Size
from cabinet.games.matching.sounds import Sound
from cabinet.games.matching.table import Find, Hand, Table

GAME_SECONDS = 45
GAME_TICKS = GAME_SECONDS * TICKS_PER_SECOND
LAST_SECONDS = 3
PAIR_POINTS = 100
POINTS_PER_SECOND_LEFT = 10

# By rules version: how long before a mismatch closes a press is kept.
KEEP_TICKS = {1: 0, 2: 15}
LATEST_VERSION = max(KEEP_TICKS)


class Matching(ABC):
    """A table, a hand for each cursor and a clock. Each mode says what a pair earns and when the game ends."""

    mode: str
    players = 1
    hurry_seconds = 10
    takes_touch = True

    def __init__(self, seed: int, options: Options, size: Size, clock_ticks: int) -> None:
        self._dice = Dice(seed)
        self.table = Table(size, self._dice)
        self.hands = [Hand(1, 0, KEEP_TICKS[int(options.get(RULES_VERSION, LATEST_VERSION))])]
        self.finds: list[Find] = []  # on every table so far
        self.tick = 0
        self.clock_ticks = clock_ticks  # what a full time bar stands for
        self._ends_at = clock_ticks
        self._given_up = False

    def step(self, inputs: Inputs) -> Cues:
        self.tick += 1
        sounds = self._play(inputs)
        if not self.table.cleared:
            sounds += self._clock_sounds()
        return Cues(tuple(sounds), lamps=0 if self.over else self._lamps())

    def give_up(self) -> None:
        self._given_up = True

    def _play(self, inputs: Inputs) -> list[Sound]:
        """Play one tick of a game with one cursor."""
        hand = self.hands[0]
        if hand.mismatch_is_over(self.tick):
            hand.turn_back(self.table, self.tick)
        sounds = [Sound.MOVE] if hand.steer(inputs, self.table.size) else []
        return sounds + self._turn(hand, hand.pick(inputs, self.table, self.tick))

    def _turn(self, hand: Hand, place: int | None) -> list[Sound]:
        if place is None or self.table.up[place]:
            return []
        self.table.flip(place, self.tick)
        hand.turned.append(place)
        if len(hand.turned) == 1:
            return [Sound.TURN]
        if self.table.cards[hand.turned[0]] == self.table.cards[place]:
            return self._take_pair(hand)
        return self._miss(hand)

    def _miss(self, hand: Hand) -> list[Sound]:
        hand.missed_at = self.tick
        return [Sound.TURN, Sound.MISMATCH]

    def _take_pair(self, hand: Hand) -> list[Sound]:
        self._record_pair(hand, PAIR_POINTS)
        chime = Sound.PAIR if hand.player == 1 else Sound.SECOND_PLAYERS_PAIR
        return [chime, Sound.CLEARED] if self.table.cleared else [Sound.TURN, chime]

    def _record_pair(self, hand: Hand, points: int) -> None:
        first, second = hand.turned
        find = self.table.found[self.table.cards[first]] = Find(self.tick, (first, second), hand.player, points)
        self.finds.append(find)
        hand.turned.clear()

    def _clock_sounds(self) -> list[Sound]:
        seconds, part = divmod(self.ticks_left, TICKS_PER_SECOND)
        if part or seconds > self.hurry_seconds:
            return []
        if seconds <= LAST_SECONDS:
            return [Sound.LAST_TICK if seconds else Sound.TIME_UP]
        return [Sound.HURRY if seconds == self.hurry_seconds else Sound.TICK]

    def _lamps(self) -> int:
        return A if self.can_turn(self.hands[0]) else 0

    def can_turn(self, hand: Hand) -> bool:
        return not hand.mismatched and not self.table.up[hand.place]

    def pair_points(self, player: int = 1) -> int:
        """Return what a player's pairs have earned, without any bonus for time."""
        return sum(find.points for find in self.finds if find.player == player)

    def pairs_of(self, player: int) -> int:
        return sum(find.player == player for find in self.finds)

    @property
    def turn(self) -> int:
        """The player whose turn it is. It is 1 unless two take turns."""
        return self.hands[0].player

    @property
    def ticks_left(self) -> int:
        return self._ends_at - self.tick

    @property
    def hurrying(self) -> bool:
        return self.ticks_left <= self.hurry_seconds * TICKS_PER_SECOND and not self.table.cleared

    @property
    def over(self) -> bool:
        return self.table.cleared or self.ticks_left <= 0 or self._given_up

    @property
    def winner(self) -> int | None:
        """The player of two who has more pairs, or None while they are level."""
        first, second = self.pairs_of(1), self.pairs_of(2)
        return None if first == second else 1 if first > second else 2

    @property
    def score(self) -> int:
        return self.pair_points(self.turn)

    @property
    def result(self) -> tuple[Score, ...] | None:
        return self._scores() if self.over else None

    @abstractmethod
    def _scores(self) -> tuple[Score, ...]:
        """Return each player's score for a game that is over."""

    @property
    def cursor(self) -> str:
        return str(self.hands[0].place)

    def state(self) -> dict[str, Any]:
        table = self.table
        return {
            "columns": table.size.columns,
            "rows": table.size.rows,
            "cards": [table.seen(place) for place in range(len(table.cards))],
            "ticks_left": self.ticks_left,
        }


class Classic(Matching):
    """One table in 45 seconds, with a bonus for the seconds left."""

    mode = "classic"

    def __init__(self, seed: int, options: Options) -> None:
        super().__init__(seed, options, Size.of(str(options["matching.deck"])), GAME_TICKS)

    @property
    def bonus_seconds(self) -> int:
        return self.ticks_left // TICKS_PER_SECOND if self.table.cleared else 0

    @property
    def score(self) -> int:
        return self.pair_points() + self.bonus_seconds * POINTS_PER_SECOND_LEFT

    def _scores(self) -> tuple[Score, ...]:
        # A game that was given up counts its full time, so that walking away wins no tie.
        return (Score(self.score, self.tick if self.table.cleared else GAME_TICKS),)
