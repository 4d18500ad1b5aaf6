"""Pictures of the hedgehogs, their four chasers and the things they run after."""

from functools import cache

from pygame import Surface
from pygame.transform import scale_by

from cabinet.games.contract import DOWN, LEFT, RIGHT, UP
from cabinet.games.maze.grid import DIRECTIONS, NAME, OPPOSITE
from cabinet.games.maze.level_table import FRUITS
from cabinet.games.maze.sight import Appearance
from cabinet.ui import palette
from cabinet.ui.pixels import blank
from cabinet.ui.players import PLAYER_SWAPS
from cabinet.ui.sprites import sheet, sprite

# No hunting chaser is blue, which is for those that can be eaten, nor yellow or cyan, which are the players'.
CREATURES = ("fox", "bat", "toad", "snail")
COLOURS = (palette.RED, palette.PINK, palette.LIGHT_GREEN, palette.ORANGE)
_SIZE = (16, 14)
_HUES = ("Rr1", "Pp8", "g4l", "Oot")
_EYES = (((3, 4), (9, 4)), ((4, 4), (8, 4)), ((3, 2), (9, 2)), ((7, 1), (12, 1)))  # facing right
_PUPILS = ("", "", "", "k>s")  # the snail's eyes stand on stalks against the dark
_FRIGHT_HUES = {Appearance.SCARED: "Bb6", Appearance.FLASHING: "sel"}


def thing(name: str, scale: int = 1) -> Surface:
    return sprite("maze_things", name, scale)


def fruit(kind: int, scale: int = 1) -> Surface:
    return thing(FRUITS[kind], scale)


def star(tick: int, scale: int = 1) -> Surface:
    return thing(f"star_{tick // 15 % 2}", scale)


def hedgehog(facing: int, frame: int = 0, scale: int = 1, *, player: int = 1) -> Surface:
    return _hedgehog(facing, frame % 2, scale, player)


@cache
def _hedgehog(facing: int, frame: int, scale: int, player: int) -> Surface:
    side = "up" if facing == UP else "down" if facing == DOWN else "side"
    return _outlined(f"hedgehog_{side}_{frame}", scale, player, mirror=facing == LEFT)


def hedgehog_pose(pose: str, scale: int = 1, *, player: int = 1, turn: int = 0) -> Surface:
    """Return a hedgehog that is `ouch`, `joy`, `asleep` or a `ball`, turned by some quarters."""
    return _outlined(f"hedgehog_{pose}", scale, player, turn=turn % 4)


@cache
def _outlined(name: str, scale: int, player: int, mirror: bool = False, turn: int = 0) -> Surface:
    """Return a hedgehog with a dark line round it, which keeps it crisp in its own light."""
    body = sprite("maze_cast", name, swap=PLAYER_SWAPS[player], mirror=mirror, turn=turn)
    shadow = sprite("maze_cast", name, swap="Yy3wP82>kkkkkkk", mirror=mirror, turn=turn)
    image = blank((body.width + 2, body.height + 2))
    image.fblits([(shadow, (0, 1)), (shadow, (2, 1)), (shadow, (1, 0)), (shadow, (1, 2)), (body, (1, 1))])
    return image if scale == 1 else scale_by(image, scale)


def portrait(mood: str, scale: int = 1, *, player: int = 1) -> Surface:
    """Return a hedgehog close up, as `calm`, `joy`, `ouch` or `asleep`."""
    return sprite("maze_portraits", mood, scale, swap=PLAYER_SWAPS[player])


@cache
def crowned_hedgehog(player: int) -> Surface:
    body, crown = portrait("joy", player=player), thing("crown", 2)
    image = blank((body.width, body.height + crown.height - 3))
    image.fblits([(body, (0, crown.height - 3)), (crown, ((body.width - crown.width) // 2, 0))])
    return image


def chaser(part: int, facing: int, frame: int = 0, look: Appearance = Appearance.HUNTING, scale: int = 1) -> Surface:
    return _chaser(part, facing, frame % 2, look, scale)


@cache
def _chaser(part: int, facing: int, frame: int, look: Appearance, scale: int) -> Surface:
    mirror, hues = facing == LEFT, _FRIGHT_HUES.get(look)
    if look is Appearance.EYES:
        return sprite("maze_cast", f"wisp_{frame}", scale, mirror=mirror)
    image = blank(_SIZE)
    swap = f"{_HUES[part]}>{hues}" if hues else ""
    image.blit(sprite("maze_cast", f"{CREATURES[part]}_{frame}", swap=swap, mirror=mirror), (0, 0))
    places = sorted((_SIZE[0] - 4 - x if mirror else x, y) for x, y in _EYES[part])
    for second, place in enumerate(places):
        gaze = OPPOSITE[facing] if second and facing in (LEFT, RIGHT) else facing  # the second eye is mirrored
        eye = "eye_scared" if hues else f"eye_{NAME[gaze]}"
        image.blit(sprite("maze_cast", eye, swap=_PUPILS[part], mirror=bool(second)), place)
    if hues:
        image.blit(sprite("maze_cast", "sweat"), (13 if mirror else 0, frame))
    return image if scale == 1 else scale_by(image, scale)


def warm_up() -> None:
    """Make the pictures that a pill or a turn would otherwise need several of in one tick."""
    for frame in (0, 1):
        for facing in DIRECTIONS:
            hedgehog(facing, frame)
            for part in range(len(CREATURES)):
                for look in (Appearance.HUNTING, Appearance.SCARED):
                    chaser(part, facing, frame, look)
    for name in sheet("maze_things"):
        thing(name)
