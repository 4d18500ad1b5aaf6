"""Version 3 gives a name one line on a board, notes whose record a score beat, and keeps the details of guests."""

import sqlite3

ADDITIVE = True

MARK_LINES = """UPDATE scores SET outdone = marks.outdone FROM (
    SELECT id,
        (row_number() OVER (PARTITION BY board, name ORDER BY rank, tie, id) > 1)
        + (row_number() OVER (PARTITION BY board, name, week ORDER BY rank, tie, id) > 1)
        + (row_number() OVER (PARTITION BY board, name, day ORDER BY rank, tie, id) > 1) AS outdone
    FROM scores WHERE listed AND name != '---'
) AS marks WHERE marks.id = scores.id AND marks.outdone"""

_STATEMENTS = (
    "ALTER TABLE boards ADD COLUMN daily INT NOT NULL DEFAULT 0",
    # By a better score of the same name: 0 never, 1 in another week, 2 on another day of its week, 3 on its own day.
    "ALTER TABLE scores ADD COLUMN outdone INT NOT NULL DEFAULT 0",
    "ALTER TABLE scores ADD COLUMN beat INT NOT NULL DEFAULT 0",  # the id of the record that it beat
    "ALTER TABLE scores ADD COLUMN also_ran INT NOT NULL DEFAULT 0",  # a guest's game that made no score to list
    MARK_LINES,
    "CREATE INDEX lines_ever ON scores (board, rank, tie) WHERE listed AND outdone < 1",
    "CREATE INDEX lines_of_week ON scores (board, week, rank, tie) WHERE listed AND outdone < 2",
    "CREATE INDEX lines_of_day ON scores (board, day, rank, tie) WHERE listed AND outdone < 3",
    "CREATE INDEX by_name ON scores (name, outdone, day) WHERE listed",
    "CREATE INDEX records ON scores (board) WHERE listed AND beat",
    "CREATE INDEX also_rans ON scores (board) WHERE also_ran",
    "CREATE TABLE guests (score INTEGER PRIMARY KEY, event INT NOT NULL, at INT NOT NULL, consent TEXT NOT NULL,"
    " details TEXT NOT NULL) STRICT",
)


def apply(db: sqlite3.Connection) -> None:
    for statement in _STATEMENTS:
        db.execute(statement)
