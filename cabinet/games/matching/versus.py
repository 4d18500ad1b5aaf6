"""Versus: two players at one table, at once with two sticks or by turns with one. Most pairs wins."""

from typing import Any

from cabinet.games.contract import TICKS_PER_SECOND, A, Inputs, Options, Score, on_side
from cabinet.games.matching.rules import GAME_SECONDS, LAST_SECONDS, Matching
from cabinet.games.matching.sizes import Size
from cabinet.games.matching.sounds import Sound
from cabinet.games.matching.table import Hand

PLAYERS = (1, 2)

# Two cursors clear a middling deck in seconds, so they get this table instead. Its 15 pairs cannot be split evenly.
RACE_SIZE = Size(6, 5)
MAX_CHILDRENS_PAIRS = 6
RACE_SECONDS_PER_PAIR = 5
MAX_RACE_SECONDS = 120

TURN_SECONDS = 12
TURN_TICKS = TURN_SECONDS * TICKS_PER_SECOND
MAX_IDLE_TURNS = 4  # in a row: both players have left
MAX_TICKS_BY_TURNS = 5 * 60 * TICKS_PER_SECOND


def other(player: int) -> int:
    return 3 - player


class Versus(Matching):
    """What both forms share. Its scores depend on the opponent, so they rank on no board."""

    mode = "versus"
    players = 2

    def _scores(self) -> tuple[Score, ...]:
        return tuple(Score(self.pair_points(player), self.tick, ranks=False) for player in PLAYERS)

    def state(self) -> dict[str, Any]:
        cursors = [str(hand.place) for hand in (self.hands[0], self.hands[-1])]
        return super().state() | {"cursors": cursors, "scores": [self.pair_points(player) for player in PLAYERS]}


class AtOnce(Versus):
    """Two cursors. A card that one player has turned is closed to the other."""

    takes_touch = False  # nobody can tell whose finger it is

    def __init__(self, seed: int, options: Options) -> None:
        size = Size.of(str(options["matching.deck"]))
        size = RACE_SIZE if MAX_CHILDRENS_PAIRS < size.pairs < RACE_SIZE.pairs else size
        seconds = max(GAME_SECONDS, min(MAX_RACE_SECONDS, size.pairs * RACE_SECONDS_PER_PAIR))
        super().__init__(seed, options, size, seconds * TICKS_PER_SECOND)
        self.hands.append(Hand(2, len(self.table.cards) - 1, self.hands[0].keep_ticks))
        self._wins_level_tie = self._dice.pick(PLAYERS)

    def _play(self, inputs: Inputs) -> list[Sound]:
        sounds, picks = [], {}
        for hand in self.hands:
            own = Inputs(*inputs.side(hand.player))
            if hand.mismatch_is_over(self.tick):
                hand.turn_back(self.table, self.tick)
            if hand.steer(own, self.table.size):
                sounds.append(Sound.MOVE)
            if (place := hand.pick(own, self.table, self.tick)) is not None:
                picks[hand] = place
        if len(picks) == 2 and len(wanted := set(picks.values())) == 1 and not self.table.up[wanted.pop()]:
            picks = dict(sorted(picks.items(), reverse=self._break_tie() == 2, key=lambda pick: pick[0].player))
        for hand, place in picks.items():
            closed = place in self.hands[other(hand.player) - 1].turned
            sounds += [Sound.CLOSED] if closed else self._turn(hand, place)
        if picks and all(self.table.up) and all(len(hand.turned) == 1 for hand in self.hands):
            sounds += self._settle_last_pair()
        return list(dict.fromkeys(sounds))

    def _break_tie(self) -> int:
        """Return the player who is behind. While they are level, ties go to each in turn."""
        if self.winner:
            return other(self.winner)
        self._wins_level_tie = other(self._wins_level_tie)
        return self._wins_level_tie

    def _settle_last_pair(self) -> list[Sound]:
        """Give the last pair to whoever turned their half first, since neither has a card left to turn."""
        first, second = (self.table.flipped_at[hand.turned[0]] for hand in self.hands)
        player = self._break_tie() if first == second else 1 if first < second else 2
        taker = self.hands[player - 1]
        taker.turned.append(self.hands[other(player) - 1].turned.pop())
        return self._take_pair(taker)

    def _lamps(self) -> int:
        return sum(on_side(A, hand.player) for hand in self.hands if self.can_turn(hand))


class ByTurns(Versus):
    """One cursor, which changes hands after a mismatch or when the turn's clock runs out. A lot picks who starts."""

    hurry_seconds = LAST_SECONDS

    def __init__(self, seed: int, options: Options) -> None:
        super().__init__(seed, options, Size.of(str(options["matching.deck"])), TURN_TICKS)
        self.hands[0].player = self._dice.pick(PLAYERS)
        self.hands[0].keep_ticks = 0  # or one player's late press would turn the other's first card
        self.turn_began_at = 0
        self._idle_turns = 0

    def _play(self, inputs: Inputs) -> list[Sound]:
        hand = self.hands[0]
        if hand.mismatch_is_over(self.tick):
            self._idle_turns = 0
            return self._pass_turn()
        if hand.mismatched:
            self._run_clock(self.ticks_left + 1)
        sounds = super()._play(inputs.merged())
        if self.ticks_left > 0 or self.tick >= MAX_TICKS_BY_TURNS:
            return sounds
        self._idle_turns = 0 if hand.turned else self._idle_turns + 1
        return sounds + (self._pass_turn() if self._idle_turns < MAX_IDLE_TURNS else [])

    def _miss(self, hand: Hand) -> list[Sound]:
        self._run_clock(self.ticks_left + 1)  # a mismatch on the turn's last tick is still shown
        return super()._miss(hand)

    def _take_pair(self, hand: Hand) -> list[Sound]:
        self._idle_turns = 0
        self._run_clock(TURN_TICKS)
        return super()._take_pair(hand)

    def _pass_turn(self) -> list[Sound]:
        hand = self.hands[0]
        hand.turn_back(self.table, self.tick)
        hand.player, self.turn_began_at = other(hand.player), self.tick
        self._run_clock(TURN_TICKS)
        return [Sound.YOUR_TURN]

    def _run_clock(self, ticks: int) -> None:
        self._ends_at = min(self.tick + ticks, MAX_TICKS_BY_TURNS)

    def _clock_sounds(self) -> list[Sound]:
        return [] if self.hands[0].mismatched and not self.over else super()._clock_sounds()

    def state(self) -> dict[str, Any]:
        return super().state() | {"turn": self.turn}
