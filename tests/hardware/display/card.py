"""A test card with no symmetry, and a photo whose detail is finer than the canvas."""

from pygame import Rect, Surface

from hardware.ports import SEE_THROUGH, Picture

RED, GREEN, BLUE, WHITE, BLACK = (255, 0, 0), (0, 255, 0), (0, 0, 255), (255, 255, 255), (0, 0, 0)
PHOTO_AREA = Rect(100, 100, 41, 40)


def draw_card(canvas):
    canvas.fill(BLUE)
    canvas.fill(RED, (0, 0, 8, 4))


def draw_photo(canvas, scale):
    """Stripes one panel pixel wide under a red corner, with a green label drawn over them."""
    photo = Surface((PHOTO_AREA.width * scale, PHOTO_AREA.height * scale), 0, 32)
    for x in range(0, photo.width, 2):
        photo.fill(WHITE, (x, 0, 1, photo.height))
    photo.fill(RED, (0, 0, 4, 4))
    canvas.fill(SEE_THROUGH, PHOTO_AREA)
    canvas.fill(GREEN, (130, 130, 20, 5))
    return [Picture(photo, PHOTO_AREA)]


def colour(surface, x, y):
    return surface.get_at((x, y))[:3]
