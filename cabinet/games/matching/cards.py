"""Draws one card, with a face from the sheet or an organiser's photo, and chooses the faces for a table."""

from collections.abc import Sequence
from typing import TypeVar
from weakref import WeakKeyDictionary

from pygame import Rect, Surface

from cabinet.asset_files import on_folders_changed
from cabinet.games.dice import Dice
from cabinet.games.matching import art
from cabinet.games.matching.art import CardLook, DrawnFace
from cabinet.games.matching.table import Table
from cabinet.ui.palette import DARK_PURPLE, PURPLE
from cabinet.ui.photos import Photos
from cabinet.ui.screen import Screen

T = TypeVar("T")

Face = DrawnFace | Surface  # or a photo

# A card's width at each tick of a flip. The other side comes into view at FLIP_MIDDLE.
FLIP_PERCENTS = (80, 50, 18, 18, 50, 80)
FLIP_MIDDLE = 3
FLIP_TICKS = len(FLIP_PERCENTS)

_faces_by_table: WeakKeyDictionary[Table, list[Face]] = WeakKeyDictionary()
on_folders_changed(_faces_by_table.clear)


def faces_of(table: Table, screen: Screen) -> list[Face]:
    """Return a table's faces. They are chosen once, so that photos which load late change no card in play."""
    if table not in _faces_by_table:
        _faces_by_table[table] = choose_faces(table.looks_seed, table.size.pairs, screen.photos)
    return _faces_by_table[table]


def choose_faces(seed: int, pairs: int, photos: Photos) -> list[Face]:
    """Draw a face for each pair by lot: photos first, then the sheet's faces, and numbers if those run out."""
    dice = Dice(seed)
    faces: list[Face] = [*_draw_lots(dice, photos.faces, pairs)]
    faces += _draw_lots(dice, art.face_names(), pairs - len(faces))
    return [*faces, *range(1, pairs - len(faces) + 1)]


def _draw_lots(dice: Dice, things: Sequence[T], wanted: int) -> list[T]:
    left = list(things)
    return [left.pop(dice.below(len(left))) for _ in range(min(wanted, len(left)))]


def draw_flip(screen: Screen, box: Rect, face: Face, look: CardLook, up: bool, age_ticks: int) -> None:
    """Draw a card that began to turn up, or down, some ticks ago."""
    percent = FLIP_PERCENTS[age_ticks] if 0 <= age_ticks < FLIP_TICKS else 100
    if up == (age_ticks >= FLIP_MIDDLE):
        draw_front(screen, box, face, look, percent)
    else:
        draw_back(screen, box, percent)


def draw_front(screen: Screen, box: Rect, face: Face, look: CardLook, percent: int = 100) -> None:
    if isinstance(face, Surface):
        _draw_card(screen, box, art.blank_card(box.width, *look.value), face, percent)
    elif percent == 100:
        screen.canvas.blit(art.front(face, box.width, look), box)
    else:
        _draw_card(screen, box, art.front(face, box.width, look), None, percent)


def draw_back(screen: Screen, box: Rect, percent: int = 100) -> None:
    photo = screen.photos.back
    card = art.back(box.width, screen.mascot) if photo is None else art.blank_card(box.width, PURPLE, DARK_PURPLE)
    _draw_card(screen, box, card, photo, percent)


def draw_backs(screen: Screen, boxes: Sequence[Rect], side: int) -> None:
    """Draw many cards that lie face down, in one call where it can, since they are most of a frame."""
    if screen.photos.back is None:
        card = art.back(side, screen.mascot)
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
