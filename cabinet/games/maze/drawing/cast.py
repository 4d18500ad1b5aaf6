"""Pictures of the hedgehog, its four chasers and the things they run after."""

from collections.abc import Iterator
from functools import cache

from pygame import Surface
from pygame.transform import scale_by

from cabinet.games.contract import DOWN, LEFT, RIGHT, UP
from cabinet.games.maze.figures import FRUITS
from cabinet.games.maze.grid import DIRECTIONS, NAME
from cabinet.games.maze.sight import Look
from cabinet.ui import palette
from cabinet.ui.pixels import blank
from cabinet.ui.sprites import sheet, sprite

CREATURES = ("fox", "bat", "toad", "snail")
COLOURS = (palette.RED, palette.PINK, palette.CYAN, palette.ORANGE)
_SIZE = (16, 14)
_HUES = ("Rr1", "Pp8", "Cc5", "Oo2")
_EYES = (((3, 4), (9, 4)), ((4, 4), (8, 4)), ((3, 2), (9, 2)), ((7, 1), (12, 1)))  # facing right
_FRIGHT_HUES = {Look.BLUE: "Bb6", Look.FLASHING: "elw"}
_GOLDEN = "Tt9>oyw"
_COATS = ("", "Tt9>elw")  # the second player's hedgehog is silver


def thing(name: str, scale: int = 1) -> Surface:
    return sprite("maze_things", name, scale)


def fruit(place: int, scale: int = 1) -> Surface:
    return thing(FRUITS[place], scale)


def star(tick: int, scale: int = 1) -> Surface:
    return thing(f"star_{tick // 15 % 2}", scale)


def hedgehog(facing: int, frame: int = 0, scale: int = 1, *, player: int = 0, golden: bool = False) -> Surface:
    side = "up" if facing == UP else "down" if facing == DOWN else "side"
    swap = _GOLDEN if golden else _COATS[player]
    return sprite("maze_cast", f"hedgehog_{side}_{frame % 2}", scale, swap=swap, mirror=facing == LEFT)


def hedgehog_pose(pose: str, scale: int = 1, *, player: int = 0, turn: int = 0) -> Surface:
    """`ouch`, `joy` or `ball`."""
    return sprite("maze_cast", f"hedgehog_{pose}", scale, swap=_COATS[player], turn=turn % 4)


def chaser(part: int, facing: int, frame: int = 0, look: Look = Look.HUNTING, scale: int = 1) -> Surface:
    if look in _FRIGHT_HUES and facing != LEFT:
        facing = RIGHT  # its eyes are screwed shut
    return _chaser(part, facing, frame % 2, look, scale)


@cache
def _chaser(part: int, facing: int, frame: int, look: Look, scale: int) -> Surface:
    image, mirror = blank(_SIZE), facing == LEFT
    hues = _FRIGHT_HUES.get(look)
    if look is not Look.EYES:
        swap = f"{_HUES[part]}>{hues}" if hues else ""
        image.blit(sprite("maze_cast", f"{CREATURES[part]}_{frame}", swap=swap, mirror=mirror), (0, 0))
    places = sorted((_SIZE[0] - 4 - x if mirror else x, y) for x, y in _EYES[part])
    for second, place in enumerate(places):
        if hues:
            eye = sprite("maze_cast", "eye_scared", swap="w>s" if look is Look.FLASHING else "", mirror=bool(second))
        else:
            eye = sprite("maze_cast", f"eye_{NAME[facing]}", swap="wk>yO" if look is Look.EYES else "k>d")
        image.blit(eye, place)
    if hues:
        image.blit(sprite("maze_cast", "sweat"), (13 if mirror else 0, frame))
    return image if scale == 1 else scale_by(image, scale)


def warm_up() -> Iterator[None]:
    for name in ("maze_cast", "maze_things"):
        sheet(name)
        yield
    for frame in (0, 1):
        for facing in DIRECTIONS:
            hedgehog(facing, frame)
            hedgehog(facing, frame, golden=True)
            for part in range(len(CREATURES)):
                chaser(part, facing, frame)
            yield
    for look in _FRIGHT_HUES:
        for part in range(len(CREATURES)):
            for facing in (LEFT, RIGHT):
                chaser(part, facing, 0, look)
                chaser(part, facing, 1, look)
            yield
    for name in sheet("maze_things"):
        thing(name)
    yield
