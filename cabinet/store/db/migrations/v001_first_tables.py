"""Version 1 creates the state, the plays, the leaderboards and the books."""

import sqlite3

ADDITIVE = False
BOOK_TABLES = ("days", "periods", "audit")

_STATEMENTS = (
    "CREATE TABLE state (part TEXT PRIMARY KEY, line TEXT NOT NULL) STRICT",
    "CREATE TABLE plays (id INTEGER PRIMARY KEY, event INT NOT NULL, game TEXT NOT NULL, board TEXT NOT NULL,"
    " players INT NOT NULL, at INT NOT NULL, day INT NOT NULL, cents INT NOT NULL, gifts INT NOT NULL,"
    " ticks INT NOT NULL, outcome TEXT NOT NULL) STRICT",
    "CREATE TABLE boards (id INTEGER PRIMARY KEY, event INT NOT NULL, game TEXT NOT NULL, board TEXT NOT NULL,"
    " UNIQUE (event, game, board)) STRICT",
    "CREATE TABLE scores (id INTEGER PRIMARY KEY, board INT NOT NULL, name TEXT NOT NULL, points INT NOT NULL,"
    " ticks INT NOT NULL, day INT NOT NULL, week INT NOT NULL, rank INT NOT NULL, tie INT NOT NULL,"
    " listed INT NOT NULL) STRICT",
    "CREATE INDEX best_ever ON scores (board, rank, tie) WHERE listed",
    "CREATE INDEX best_of_week ON scores (board, week, rank, tie) WHERE listed",
    "CREATE INDEX best_of_day ON scores (board, day, rank, tie) WHERE listed",
    "CREATE TABLE replays (board INTEGER PRIMARY KEY, score INT NOT NULL, replay BLOB NOT NULL) STRICT",
    "CREATE TABLE days (day INT, period INT, game TEXT, cents INT NOT NULL, spent_cents INT NOT NULL,"
    " plays INT NOT NULL, finished INT NOT NULL, ticks INT NOT NULL, PRIMARY KEY (day, period, game))"
    " STRICT, WITHOUT ROWID",
    "CREATE TABLE periods (number INTEGER PRIMARY KEY, opened_at INT NOT NULL, closed_at INT NOT NULL,"
    " totals TEXT NOT NULL) STRICT",
    "CREATE TABLE audit (id INTEGER PRIMARY KEY, at INT NOT NULL, kind TEXT NOT NULL, reason TEXT NOT NULL,"
    " game TEXT NOT NULL, cents INT NOT NULL, gifts INT NOT NULL) STRICT",
)


def apply(db: sqlite3.Connection) -> None:
    for statement in _STATEMENTS:
        db.execute(statement)
