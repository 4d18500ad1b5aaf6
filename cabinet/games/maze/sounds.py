"""The sounds that Maze asks for, by their names in assets/sounds/.

The scene is a moonlit garden: a hedgehog gathers seeds while four night creatures hunt it.
"""

from enum import StrEnum


class Sound(StrEnum):
    # Tunes, each no longer than its pause in `constants.py`.
    READY = "maze_ready"  # the game's signature: jaunty, on tiptoe
    RESUME = "maze_resume"  # three or four notes of it
    CAUGHT = "maze_caught"  # a startled squeak
    DEATH = "maze_death"  # a comic tumble and a small pop
    GAME_OVER = "maze_game_over"  # a scrap of lullaby
    CLEAR = "maze_clear"  # a fanfare while the walls glow
    INTERLUDE = "maze_interlude"  # a comic chase that turns round halfway
    ENDING = "maze_ending"  # the sun rises at last: broad and warm
    TIME_UP = "maze_time_up"  # a cock crows
    WIN = "maze_win"  # the fanfare's last bar

    # Effects.
    DOT_LOW = "maze_dot_low"  # a soft nibble under 5 ticks, heard up to eight times a second, by turns with the next
    DOT_HIGH = "maze_dot_high"
    PILL = "maze_pill"  # a bright rising shimmer
    GHOST_1 = "maze_ghost_1"  # a chaser bowled over, under 45 ticks; each of the four is higher than the last
    GHOST_2 = "maze_ghost_2"
    GHOST_3 = "maze_ghost_3"
    GHOST_4 = "maze_ghost_4"
    FRUIT_SHOWS = "maze_fruit_shows"  # a twinkle that makes one look
    FRUIT = "maze_fruit"  # a juicy crunch
    EXTRA_LIFE = "maze_extra_life"  # a peal of small bells, about a second
    TUNNEL = "maze_tunnel"  # a short whoosh
    CHAIN_UP = "maze_chain_up"  # the multiplier rises
    CHAIN_LOST = "maze_chain_lost"  # it sags
    REFILL = "maze_refill"  # seeds patter over half of the maze
    CLOCK = "maze_clock"  # each of the last ten seconds

    # Loops, quiet enough to lie under the effects.
    PROWL_1 = "maze_prowl_1"  # the background of a full maze; each step is quicker and higher as the dots go
    PROWL_2 = "maze_prowl_2"
    PROWL_3 = "maze_prowl_3"
    PROWL_4 = "maze_prowl_4"  # the last twenty or so
    FRIGHT = "maze_fright"  # the tables are turned: a gleeful gallop
    FRIGHT_ENDING = "maze_fright_ending"  # the same with a warning in it, while the chasers flash
    EYES = "maze_eyes"  # a pair of eyes scurries home


DOTS = (Sound.DOT_LOW, Sound.DOT_HIGH)
GHOSTS = (Sound.GHOST_1, Sound.GHOST_2, Sound.GHOST_3, Sound.GHOST_4)
PROWLS = (Sound.PROWL_1, Sound.PROWL_2, Sound.PROWL_3, Sound.PROWL_4)


def prowl(dots_left: int) -> Sound:
    """Return the background loop for a maze with this many dots left."""
    return PROWLS[(dots_left <= 150) + (dots_left <= 75) + (dots_left <= 24)]
