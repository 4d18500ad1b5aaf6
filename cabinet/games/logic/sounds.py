"""Logic's cues. Each is a file in this game's assets/sounds/."""

from enum import StrEnum


class Sound(StrEnum):
    BEGIN = "logic_begin"  # the cover is on and guessing starts
    MOVE = "logic_move"  # the pointer steps
    HOLE = "logic_hole"  # a place is left empty
    PEG_1 = "logic_peg_1"  # a peg drops in: each colour has its note of the scale
    PEG_2 = "logic_peg_2"
    PEG_3 = "logic_peg_3"
    PEG_4 = "logic_peg_4"
    PEG_5 = "logic_peg_5"
    PEG_6 = "logic_peg_6"
    PEG_7 = "logic_peg_7"
    PEG_8 = "logic_peg_8"
    HIDE = "logic_hide"  # a setter's peg goes under its cap: the same for every peg
    DELETE = "logic_delete"
    RECALL = "logic_recall"  # the last row comes back
    CROSS = "logic_cross"  # a colour is crossed out
    REPEATED = "logic_repeated"  # the row that stands ready has been tried
    PENALTY = "logic_penalty"  # a wrong answer to the puzzle
    REFUSE = "logic_refuse"  # with a line that says why
    ASK = "logic_ask"  # End asks first
    SUBMIT = "logic_submit"  # a row is handed in
    BLACK = "logic_black"  # a mark lands
    WHITE = "logic_white"
    BLANK = "logic_blank"  # a row earned no mark
    HURRY = "logic_hurry"  # time or rows are running out
    COVER = "logic_cover"  # the cover slides off
    SOLVED = "logic_solved"  # a tune
    UNSOLVED = "logic_unsolved"  # a tune
    COUNT = "logic_count"  # a line of the review appears
    PAR = "logic_par"  # par was met, or a game for two has its winner


# By peg, the hole first.
PEG_SOUNDS = (Sound.HOLE, *(Sound(f"logic_peg_{colour}") for colour in range(1, 9)))
