"""The ledger of money and plays.

Cents taken always equal cents spent, less refunds, plus cents held or cleared by the operator.
Bonus and service credits are gifts: they are counted apart, are spent first, and never turn into money.
"""

from collections.abc import Iterable, Sequence
from enum import StrEnum
from typing import NamedTuple

from cabinet.games.contract import Score
from cabinet.replay.file import MAX_BYTES as MAX_REPLAY_BYTES
from cabinet.settings import Games
from cabinet.store.coin_log import USB_BUTTON_ALERT, CoinLog, LineKind, write_coin, write_refusals
from cabinet.store.db import rows
from cabinet.store.db.database import IfUnwritable
from cabinet.store.db.snapshot import IDS_PER_PLAY, Figures
from cabinet.store.db.state import BAR, OpenPlay
from cabinet.store.db.transaction import Transaction
from cabinet.store.db.writer import Done, Failed, Writer, ignore
from cabinet.store.placings import Placing
from cabinet.store.scores import enter_scores
from cabinet.store.settings import Settings

REFUNDS_LIMITED = "alert.store.refunds_limited"


class Reason(StrEnum):
    """Why a game was cut short. Worded under `audit.reason.<value>`."""

    CRASH = "crash"
    SERVICE = "service"
    POWER_CUT = "power_cut"


class Play(NamedTuple):
    id: int
    game: str
    board: str
    players: int
    paid: bool


class Ledger:
    def __init__(self, writer: Writer, settings: Settings, games: Games) -> None:
        self.refunded_at_start = 0
        self.coins_waiting = 0  # inserted, but not stored yet
        self.cash_waiting = (0, 0)  # the takings among them: pieces and cents
        self.coin_log = CoinLog(writer)
        self._writer = writer
        self._settings = settings
        self._games = games
        self._next_play = 1
        self._cap = (0, 0)  # the settings' revision, and the cap under it

    @property
    def credits(self) -> int:
        purse = self._writer.snapshot.state.purse
        return purse.gifts + purse.cents // self._settings.number("credit.cents")

    @property
    def part_cents(self) -> int:
        """Money held toward the next credit."""
        return self._writer.snapshot.state.purse.cents % self._settings.number("credit.cents")

    @property
    def held_cents(self) -> int:
        return self._writer.snapshot.state.purse.cents

    @property
    def gift_credits(self) -> int:
        return self._writer.snapshot.state.purse.gifts

    @property
    def full(self) -> bool:
        """True once the credit cap is reached. The cap is never below the price of the dearest game."""
        if self._cap[0] != self._settings.revision:
            options = self._settings.game_options
            prices = (
                self.price(game, self._games[game].max_players(options(game))) for game in self._settings.games_on
            )
            self._cap = self._settings.revision, max((self._settings.number("credit.cap"), *prices))
        return self.credits >= self._cap[1]

    def price(self, game: str, players: int = 1) -> int:
        """Return a game's price in credits, which is 0 in free play."""
        return 0 if self._settings["free_play"] else self._settings.number(f"{game}.credits") * players

    def can_afford(self, game: str, players: int = 1) -> bool:
        return self.credits >= self.price(game, players)

    def insert(
        self, cents: int, pieces: int = 1, test: bool = False, done: Done[None] = ignore, *, unchosen: bool = False
    ) -> None:
        """Book and log a coin. It is never refused: `done` is called once it is on the disk, however long that takes.

        `unchosen` says that it came from a USB button which is the coin only by default. In paid play that is an alert.
        """
        if cents < 0 or pieces < 0:
            raise ValueError("a coin cannot be negative")
        kind = LineKind.TEST_COIN if test else LineKind.USB_BUTTON if unchosen else LineKind.COIN
        suspect = kind is LineKind.USB_BUTTON and not self._settings["free_play"]
        refusals = self.coin_log.take_waiting()

        def work(transaction: Transaction) -> None:
            if test:
                transaction.count(test_cents=cents, test_coins=pieces)
            else:
                self._take_cash(transaction, cents, pieces)
            write_refusals(transaction, refusals)
            write_coin(transaction, kind, cents, pieces)
            if suspect:
                transaction.raise_alert(USB_BUTTON_ALERT)

        def count_waiting(sign: int) -> None:
            self.coins_waiting += sign
            if not test:
                self.cash_waiting = self.cash_waiting[0] + sign * pieces, self.cash_waiting[1] + sign * cents

        def stored(_: None) -> None:
            count_waiting(-1)
            done(None)

        count_waiting(1)
        self._writer.write(work, stored, if_unwritable=IfUnwritable.WAIT)

    def add_service_credits(self, count: int = 1, done: Done[None] = ignore, failed: Failed = ignore) -> None:
        if count < 1:
            raise ValueError("service credits can only be added")

        def work(transaction: Transaction) -> None:
            transaction.set_purse(gifts=transaction.state.purse.gifts + count)
            transaction.count(service_credits=count)
            transaction.audit("service_credit", gifts=count)

        self._writer.write(work, done, failed, IfUnwritable.REFUSE)

    def clear_credits(self, done: Done[None] = ignore, failed: Failed = ignore) -> None:
        """Take away all that players hold. The takings stay as they are."""

        def work(transaction: Transaction) -> None:
            purse = transaction.state.purse
            transaction.set_purse(cents=0, gifts=0, toward_bonus_cents=0)
            transaction.count(cleared_cents=purse.cents, gifts_cleared=purse.gifts)
            transaction.audit("credits_cleared", cents=purse.cents, gifts=purse.gifts)

        self._writer.write(work, done, failed, IfUnwritable.REFUSE)

    def start_play(self, game: str, board: str, players: int, done: Done[Play | None]) -> None:
        """Take the price and open the play in one transaction. Answers None if it is unaffordable or unstorable."""
        state = self._writer.snapshot.state
        credits = self.price(game, players)
        play = Play(max(self._next_play, state.next_play), game, board, players, credits > 0)
        self._next_play = play.id + 1

        def work(transaction: Transaction) -> Play | None:
            purse = transaction.state.purse
            gifts = min(purse.gifts, credits)
            cents = (credits - gifts) * self._settings.stored_number(transaction.state, "credit.cents")
            if cents > purse.cents:
                return None
            _open(
                transaction,
                OpenPlay(
                    play.id, state.running_event, game, board, players, transaction.now, transaction.day, cents, gifts
                ),
            )
            transaction.tally(game, credits=credits)
            return play

        if_unwritable = IfUnwritable.REFUSE if play.paid else IfUnwritable.CARRY_ON
        self._writer.write(work, done, lambda _: done(None), if_unwritable)

    def finish_play(
        self,
        play: Play,
        scores: Sequence[Score],
        replay: bytes | None,
        done: Done[tuple[Placing, ...]] = ignore,
        *,
        controls: Iterable[str] = (),
        ticks: int | None = None,
        board: str | None = None,
        daily: bool = False,
    ) -> None:
        """Close the play, and answer with a placing for each score. A play that is closed already ranks nowhere.

        `controls` names those used in it. `ticks` is its length for the books, by default the sum of the scores'.
        `board` is the board that the game ended on, if not the one it began on. On a `daily` board only a name's first
        try of the day counts.
        """
        scores, used = tuple(scores)[:IDS_PER_PLAY], tuple(controls)
        length = sum(score.ticks for score in scores) if ticks is None else ticks
        keys = [self._games[play.game].rank_key(score.points, score.ticks) for score in scores]
        kept_replay = [replay if replay and len(replay) <= MAX_REPLAY_BYTES else None]

        def work(transaction: Transaction) -> tuple[Placing, ...]:
            opened = _close(transaction, play.id, "finished", length, play.board if board is None else board)
            if opened is None:
                return (Placing(None, {}),) * len(scores)
            if opened.paid:
                transaction.set_purse(refunds_in_a_row=0)
            if opened.event == BAR:
                transaction.book(play.game, Figures(finished=1, ticks=length))
            finished = transaction.state.games_finished + 1
            controls_used = {**transaction.state.controls_used, **dict.fromkeys(used, finished)}
            transaction.set(games_finished=finished, controls_used=controls_used)
            return enter_scores(transaction, opened, scores, keys, kept_replay[0], daily)

        def stored(placings: tuple[Placing, ...]) -> None:
            if not any(placing.is_record for placing in placings):
                kept_replay[0] = None  # or a backlog would hold every game's
            done(placings)

        self._writer.write(work, stored)

    def refund(self, play: Play, reason: str, done: Done[bool] = ignore) -> None:
        """Close a play that was cut short for a `Reason`. Answers True if its price was given back."""
        why = Reason(reason)
        self._writer.write(lambda transaction: self._refund(transaction, play.id, why), done)

    def refund_open_plays(self, done: Done[None] = ignore) -> None:
        """Refund the plays that are still open at start: a power cut or a crash ended them."""
        cut_short = [play.id for play in self._writer.snapshot.state.open_plays]

        def work(transaction: Transaction) -> int:
            return sum(self._refund(transaction, play_id, Reason.POWER_CUT) for play_id in cut_short)

        def stored(refunds: int) -> None:
            self.refunded_at_start = refunds
            done(None)

        self._writer.write(work, stored)

    def _take_cash(self, transaction: Transaction, cents: int, pieces: int) -> None:
        purse = transaction.state.purse
        bundle_cents = self._settings.stored_number(transaction.state, "bonus.cents")
        bundle_credits = self._settings.stored_number(transaction.state, "bonus.credits")
        bundles, toward = divmod(purse.toward_bonus_cents + cents, bundle_cents) if bundle_credits else (0, 0)
        bonus = bundles * bundle_credits
        transaction.set_purse(cents=purse.cents + cents, gifts=purse.gifts + bonus, toward_bonus_cents=toward)
        transaction.count(cents=cents, coins=pieces, bonus_credits=bonus)
        transaction.book("", Figures(cents=cents))

    def _refund(self, transaction: Transaction, play_id: int, reason: Reason) -> bool:
        state, purse = transaction.state, transaction.state.purse
        within_limit = purse.refunds_in_a_row < self._settings.stored_number(state, "refund.limit")
        paid = any(play.id == play_id and play.paid for play in state.open_plays)
        play = _close(transaction, play_id, "refunded" if paid and within_limit else "cut_short", 0)
        if play is None or not paid:
            return False
        transaction.audit("refund" if within_limit else "refund_withheld", reason, play.game, play.cents, play.gifts)
        if not within_limit:
            # That credit is gone, so the count starts again: the next player is not to blame.
            transaction.set_purse(refunds_in_a_row=0)
            transaction.count(refunds_withheld=1)
            transaction.raise_alert(REFUNDS_LIMITED)
            return False
        transaction.set_purse(
            cents=purse.cents + play.cents, gifts=purse.gifts + play.gifts, refunds_in_a_row=purse.refunds_in_a_row + 1
        )
        transaction.count(refunds=1, refunded_cents=play.cents, gifts_refunded=play.gifts)
        transaction.book(play.game, Figures(spent_cents=-play.cents))
        paid_credits = -(-play.cents // self._settings.stored_number(state, "credit.cents"))
        transaction.tally(play.game, credits=-paid_credits - play.gifts)
        return True


def _open(transaction: Transaction, play: OpenPlay) -> None:
    state, purse = transaction.state, transaction.state.purse
    in_the_bar = play.event == BAR
    transaction.set(
        open_plays=(*state.open_plays, play),
        next_play=max(state.next_play, play.id + 1),
        events=tuple(event._replace(plays=event.plays + (event.id == play.event)) for event in state.events),
    )
    if play.paid:
        transaction.set_purse(cents=purse.cents - play.cents, gifts=purse.gifts - play.gifts, toward_bonus_cents=0)
    transaction.count(
        plays=in_the_bar, paid_plays=in_the_bar and play.paid, spent_cents=play.cents, gifts_spent=play.gifts
    )
    if in_the_bar or play.paid:
        transaction.book(play.game, Figures(spent_cents=play.cents, plays=int(in_the_bar)))
    _write_row(transaction, play, 0, "open")


def _close(
    transaction: Transaction, play_id: int, outcome: str, ticks: int, board: str | None = None
) -> OpenPlay | None:
    play = next((play for play in transaction.state.open_plays if play.id == play_id), None)
    if play:
        transaction.set(open_plays=tuple(other for other in transaction.state.open_plays if other is not play))
        play = play if board is None else play._replace(board=board)
        _write_row(transaction, play, ticks, outcome)
    return play


def _write_row(transaction: Transaction, play: OpenPlay, ticks: int, outcome: str) -> None:
    """Write the play's whole row, since a store that was repaired in mid-game has lost the open one."""
    rows.upsert(transaction.db, "plays", play._asdict() | {"ticks": ticks, "outcome": outcome})
