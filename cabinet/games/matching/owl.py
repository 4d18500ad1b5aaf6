"""The owl beside the table. Its eyes follow the cursor, and its face shows how the game is going."""

from enum import Enum, auto

from cabinet.games.matching.art import ornament
from cabinet.games.matching.effects import HOP_TICKS, hop
from cabinet.ui.owl import OWL_SIZE, draw_owl
from cabinet.ui.screen import Point, Screen

# From its feet, in its own pixels.
EYES_UP = 26
EYES_APART = 10
BROW = (17, -36)


class Mood(Enum):
    WATCHING = auto()
    GLAD = auto()
    WINCING = auto()
    ANXIOUS = auto()
    ASLEEP = auto()


_EYELIDS = {Mood.GLAD: "eye_glad", Mood.WINCING: "eye_wince"}


def draw_onlooker(screen: Screen, feet: Point, scale: int, mood: Mood, tick: int, watching: Point | None) -> None:
    if not screen.mascot:
        return
    x, y = feet
    if mood is Mood.GLAD:
        y -= hop(tick % (HOP_TICKS + 8), OWL_SIZE[1] // 2) * scale
    eyes = (x, y - EYES_UP * scale)
    draw_owl(screen, (x, y), scale, look=_gaze(eyes, watching or eyes), asleep=mood is Mood.ASLEEP)
    if lid := _EYELIDS.get(mood):
        screen.centre(ornament(lid, scale), (x - EYES_APART * scale + scale // 2, eyes[1] + scale // 2))
        screen.centre(
            ornament(lid, scale, mirror=True), (x + (EYES_APART - 1) * scale + scale // 2, eyes[1] + scale // 2)
        )
    if mood in (Mood.ANXIOUS, Mood.WINCING):
        screen.put(ornament("sweat", scale), (x + BROW[0] * scale, y + (BROW[1] + tick // 6 % 8) * scale))


def _gaze(eyes: Point, watching: Point) -> Point:
    across, down = watching[0] - eyes[0], watching[1] - eyes[1]
    far = max(1, abs(across), abs(down))
    return round(2 * across / far), round(2 * down / far)
