"""The owl beside the table, who follows the cursor with its eyes and feels the game with the player."""

from enum import Enum, auto

from cabinet.games.matching.art import ornament
from cabinet.ui.screen import Point, Screen

OWL_PIXELS = 24
WINGSPAN_PIXELS = 30
BLINK_EVERY_TICKS = 200
BLINK_TICKS = 7
FLAP_TICKS = 10


class Mood(Enum):
    WATCHING = auto()
    GLAD = auto()
    WINCING = auto()
    ANXIOUS = auto()
    ASLEEP = auto()


_EYES = {Mood.GLAD: "eye_glad", Mood.WINCING: "eye_wince", Mood.ASLEEP: "eye_shut"}


def draw_owl(screen: Screen, feet: Point, scale: int, mood: Mood, tick: int, watching: Point | None = None) -> None:
    flapping = mood in (Mood.GLAD, Mood.ANXIOUS) and tick // FLAP_TICKS % 2 == 0
    lift = 2 if flapping and mood is Mood.GLAD else 0

    def put(name: str, x: int, y: int, mirror: bool = False) -> None:
        """From the middle of the top of its head, in the owl's own pixels."""
        at = (feet[0] + x * scale, feet[1] + (y - OWL_PIXELS - lift) * scale)
        screen.put(ornament(name, scale, mirror=mirror), at)

    def put_both(name: str, x: int, y: int) -> None:
        put(name, x, y)
        put(name, -x - ornament(name).get_width(), y, mirror=True)

    screen.put(ornament("branch", scale), (feet[0] - 14 * scale, feet[1] - 3 * scale))
    put("owl", -OWL_PIXELS // 2, 0)
    if flapping:
        put_both("wing_raised", -WINGSPAN_PIXELS // 2, 10)
    else:
        put_both("wing_folded", -12, 13)
    eyes = _EYES.get(mood, "eye_shut" if (tick + BLINK_TICKS * 9) % BLINK_EVERY_TICKS < BLINK_TICKS else "eye_open")
    put_both(eyes, -8, 5)
    if eyes == "eye_open":
        across, down = _gaze((feet[0], feet[1] - 16 * scale), watching)
        put("pupil", -7 + across, 6 + down)
        put("pupil", 3 + across, 6 + down)
    if mood is Mood.ANXIOUS:
        put("sweat", 10, 1 + tick // 8 % 5)


def _gaze(eyes: Point, watching: Point | None) -> Point:
    if watching is None:
        return 0, 0
    across, down = watching[0] - eyes[0], watching[1] - eyes[1]
    far = max(1, abs(across), abs(down))
    return round(0.5 + 1.4 * across / far), round(0.5 + 1.4 * down / far)
