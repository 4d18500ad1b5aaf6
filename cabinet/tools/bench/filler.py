"""Years of made-up plays in a moment, for measuring a well-used store. Never for a real cabinet's."""

from collections.abc import Sequence
from contextlib import closing
from pathlib import Path

from cabinet.store.backup import recovery
from cabinet.store.db import schema
from cabinet.store.db.snapshot import IDS_PER_PLAY, BoardKey
from cabinet.store.db.state import BAR, read_state, write_state
from cabinet.store.db.transaction import Transaction
from cabinet.store.scores import board_id

PLAYS_A_DAY = 100
_DAY_SECONDS = 24 * 60 * 60


def fill_with_plays(folder: Path, count: int, boards: Sequence[BoardKey], now: int) -> None:
    """Add finished free plays to a closed store, spread over these boards and over the days up to `now`.

    Higher scores rank better on every board, whatever its game thinks.
    """
    with closing(recovery.open_database(folder)) as db, schema.transaction(db):
        transaction = Transaction(db, read_state(db), now)
        first = transaction.state.next_play
        for place, (game, board) in enumerate(boards):
            db.execute(
                f"""WITH RECURSIVE n(i) AS (SELECT :place UNION ALL SELECT i + :step FROM n WHERE i + :step < :count)
                INSERT INTO plays (id, event, game, board, players, at, day, cents, gifts, ticks, outcome)
                SELECT :first + i, {BAR}, :game, :board, 1,
                    max(0, :now - (:count - 1 - i) / {PLAYS_A_DAY} * {_DAY_SECONDS}),
                    :day - (:count - 1 - i) / {PLAYS_A_DAY}, 0, 0, 600 + i * 31 % 9000, 'finished'
                FROM n WHERE i < :count""",
                {"place": place, "step": len(boards), "count": count, "first": first}
                | {"game": game, "board": board, "now": now, "day": transaction.day},
            )
            board_id(transaction, BAR, game, board)
        db.execute(
            f"""INSERT INTO scores (id, board, name, points, ticks, day, week, rank, tie, listed)
            SELECT p.id * {IDS_PER_PLAY}, b.id,
                char(65 + p.id % 26, 65 + p.id % 23, 65 + p.id % 19),
                1 + p.id * 7919 % 9973, ticks, day, (day - 1) / 7, -1 - p.id * 7919 % 9973, ticks, 1
            FROM plays AS p JOIN boards AS b USING (event, game, board) WHERE p.id >= ?""",
            (first,),
        )
        db.execute(
            "INSERT OR REPLACE INTO days (day, period, game, cents, spent_cents, plays, finished, ticks)"
            " SELECT day, ?, game, 0, 0, count(), count(), sum(ticks) FROM plays"
            " WHERE id >= ? GROUP BY day, game",
            (transaction.state.period_number, first),
        )
        transaction.count(plays=count)
        transaction.set(next_play=first + count, changes=transaction.state.changes + 1, changed_at=now)
        write_state(db, transaction.state)
