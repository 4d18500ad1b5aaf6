"""The sounds of the screens around the games."""

from enum import StrEnum


class Sound(StrEnum):
    TITLE = "title"  # the cabinet's signature tune with an owl's hoot in it, about 6 s, once as the title opens
    COIN = "coin"  # bright and unmistakable
    MOVE = "move"  # the cursor moved
    PICK = "pick"  # a choice was made
    BACK = "back"
    DENY = "deny"  # that cannot be done: no credit, a rude name
    BEGIN = "begin"  # a game starts; under half a second, since the game's own sounds follow at once
    WARN = "warn"  # once a second while a time-out runs down
    WINNER = "winner"  # a short fanfare as the winner of a game for two is named
    RECORD = "record"  # a fanfare as name entry opens, about 2 s
    SIGNED = "signed"  # a flourish as the board shows the new entry, about 1 s
