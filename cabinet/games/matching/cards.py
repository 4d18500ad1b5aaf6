"""One card on the screen, with a built-in face or an operator's photo, and the choice of faces for a game."""

from collections.abc import Sequence
from typing import TypeVar

from pygame import Rect, Surface

from cabinet.games.dice import Dice
from cabinet.games.matching import art
from cabinet.games.matching.art import Look
from cabinet.ui.palette import DARK_PURPLE, PURPLE
from cabinet.ui.photos import Photos
from cabinet.ui.screen import Screen

T = TypeVar("T")

Face = str | Surface  # a built-in face by name, or a photo

# A card's width at each tick of a flip. The other side comes into view at FLIP_MIDDLE.
FLIP_PERCENTS = (80, 50, 18, 18, 50, 80)
FLIP_MIDDLE = 3
FLIP_TICKS = len(FLIP_PERCENTS)


def choose_faces(seed: int, pairs: int, photos: Photos) -> list[Face]:
    """A face for each pair: photos first, drawn by lot so that each gets its turn, then built-in ones."""
    dice = Dice(seed)
    faces: list[Face] = [*_draw_lots(dice, photos.faces, pairs)]
    return [*faces, *_draw_lots(dice, art.face_names(), pairs - len(faces))]


def _draw_lots(dice: Dice, things: Sequence[T], wanted: int) -> list[T]:
    left = list(things)
    return [left.pop(dice.below(len(left))) for _ in range(min(wanted, len(left)))]


def draw_flip(screen: Screen, box: Rect, face: Face, look: Look, up: bool, age_ticks: int) -> None:
    """A card that began to turn up, or down, some ticks ago."""
    percent = FLIP_PERCENTS[age_ticks] if 0 <= age_ticks < FLIP_TICKS else 100
    if up == (age_ticks >= FLIP_MIDDLE):
        draw_front(screen, box, face, look, percent)
    else:
        draw_back(screen, box, percent)


def draw_front(screen: Screen, box: Rect, face: Face, look: Look, percent: int = 100) -> None:
    if isinstance(face, str) and percent == 100:
        art.lay_front(screen.canvas, box, face, look)
    elif isinstance(face, str):
        _draw_card(screen, box, art.front(face, box.width, look), None, percent)
    else:
        _draw_card(screen, box, art.blank_card(box.width, *look.value), face, percent)


def draw_back(screen: Screen, box: Rect, percent: int = 100) -> None:
    photo = screen.photos.back
    card = art.back(box.width) if photo is None else art.blank_card(box.width, PURPLE, DARK_PURPLE)
    _draw_card(screen, box, card, photo, percent)


def draw_backs(screen: Screen, boxes: Sequence[Rect], side: int) -> None:
    """Many at rest, which is most of a frame."""
    if screen.photos.back is None:
        card = art.back(side)
        screen.canvas.fblits([(card, box) for box in boxes])
    else:
        for box in boxes:
            draw_back(screen, box)


def _draw_card(screen: Screen, box: Rect, card: Surface, photo: Surface | None, percent: int) -> None:
    margin = 2 if box.height < art.ROOMY_PIXELS else 6
    if percent < 100:
        width = max(2, box.width * percent // 100)
        card, box = art.narrowed(card, width), Rect(box.centerx - width // 2, box.top, width, box.height)
    screen.put(card, box.topleft)
    if photo is not None and box.width > margin:
        screen.picture(photo, box.inflate(-margin, -margin))
