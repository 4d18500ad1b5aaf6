"""One player's score, lives and counts, which last for the whole game."""

from dataclasses import dataclass


@dataclass(eq=False)
class Player:
    number: int = 1  # 1 or 2
    lives: int = 1  # the one in play included
    score: int = 0
    ticks: int = 0
    dots_eaten: int = 0
    ghosts_eaten: int = 0
    fruit_eaten: int = 0
    extra_life_tick: int | None = None  # when it was won
