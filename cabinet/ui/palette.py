"""The cabinet's colours. Sprite files name them by one character: a hue's small letter, its capital for the dark
shade, and a digit for the light one."""

from itertools import pairwise

Colour = tuple[int, int, int]


class FixedColour(tuple[int, int, int]):
    """A colour that stands for something, such as a player, so that no look may change it."""


INK = (9, 7, 22)
NIGHT = (20, 16, 46)
DUSK = (40, 33, 82)
SLATE = (76, 68, 132)
GREY = (138, 134, 178)
SILVER = (200, 200, 226)
WHITE = (255, 251, 242)

DARK_RED, RED, LIGHT_RED = (146, 24, 52), (240, 56, 68), (255, 142, 132)
DARK_ORANGE, ORANGE, LIGHT_ORANGE = (178, 76, 22), (255, 140, 38), (255, 196, 122)
DARK_YELLOW, YELLOW, LIGHT_YELLOW = (196, 142, 24), (255, 214, 56), (255, 244, 168)
DARK_GREEN, GREEN, LIGHT_GREEN = (20, 112, 72), (58, 198, 92), (170, 242, 140)
DARK_CYAN, CYAN, LIGHT_CYAN = (18, 122, 148), (52, 216, 226), (178, 248, 246)
DARK_BLUE, BLUE, LIGHT_BLUE = (32, 48, 148), (58, 108, 244), (138, 178, 255)
DARK_PURPLE, PURPLE, LIGHT_PURPLE = (88, 40, 150), (156, 86, 232), (206, 164, 255)
DARK_PINK, PINK, LIGHT_PINK = (172, 44, 122), (255, 108, 180), (255, 190, 220)
DARK_BROWN, BROWN, LIGHT_BROWN = (84, 48, 44), (148, 92, 62), (222, 172, 124)

# fmt: off
BY_LETTER: dict[str, Colour] = {
    "k": INK, "n": NIGHT, "d": DUSK, "s": SLATE, "e": GREY, "l": SILVER, "w": WHITE,
    "R": DARK_RED,    "r": RED,    "1": LIGHT_RED,
    "O": DARK_ORANGE, "o": ORANGE, "2": LIGHT_ORANGE,
    "Y": DARK_YELLOW, "y": YELLOW, "3": LIGHT_YELLOW,
    "G": DARK_GREEN,  "g": GREEN,  "4": LIGHT_GREEN,
    "C": DARK_CYAN,   "c": CYAN,   "5": LIGHT_CYAN,
    "B": DARK_BLUE,   "b": BLUE,   "6": LIGHT_BLUE,
    "U": DARK_PURPLE, "u": PURPLE, "7": LIGHT_PURPLE,
    "P": DARK_PINK,   "p": PINK,   "8": LIGHT_PINK,
    "T": DARK_BROWN,  "t": BROWN,  "9": LIGHT_BROWN,
}
# fmt: on

_RAMPS = [[BY_LETTER[letter] for letter in ramp] for ramp in ("kndselw", "Rr1", "Oo2", "Yy3", "Gg4", "Cc5")]
_RAMPS += [[BY_LETTER[letter] for letter in ramp] for ramp in ("Bb6", "Uu7", "Pp8", "Tt9")]
_LIGHTER = {dark: light for ramp in _RAMPS for dark, light in pairwise(ramp)}
_DARKER = {light: dark for dark, light in _LIGHTER.items()}


def mix(colour: Colour, other: Colour, share: float) -> Colour:
    """Return a colour with this share, from 0 to 1, of another in it."""
    red, green, blue = (round(own + (added - own) * share) for own, added in zip(colour, other, strict=True))
    return red, green, blue


def lighter(colour: Colour) -> Colour:
    """Return the next lighter shade: the palette's own, or a tint of a colour that is not in it."""
    return _LIGHTER.get(colour) or (WHITE if colour in _DARKER else mix(colour, WHITE, 0.45))


def darker(colour: Colour) -> Colour:
    return _DARKER.get(colour) or (INK if colour in _LIGHTER else mix(colour, INK, 0.45))
