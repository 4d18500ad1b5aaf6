import pygame
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pygame import Rect, Surface

from hardware.display import picture_cache
from hardware.display.fit import fit
from hardware.display.gpu import GpuPainter
from hardware.display.plain import PlainDisplay
from hardware.display.video import start_video
from hardware.ports import SEE_THROUGH, Picture
from tests.hardware.display.card import BLACK, BLUE, GREEN, RED, WHITE, colour, draw_card, draw_photo

ROTATIONS = (0, 90, 180, 270)


@pytest.mark.parametrize(
    ("panel", "scale", "canvas"),
    [
        ((640, 480), 2, (320, 240)),
        ((800, 480), 2, (400, 240)),
        ((1024, 768), 3, (341, 256)),
        ((1280, 1024), 4, (320, 256)),
        ((1920, 1080), 4, (480, 270)),
        ((768, 1024), 3, (256, 341)),
        ((1080, 1920), 4, (270, 480)),
        ((160, 128), 0.5, (320, 256)),
    ],
)
def test_the_canvas_is_the_panel_divided_by_the_largest_whole_number(panel, scale, canvas):
    for where in (fit(panel), fit(panel[::-1], 90)):
        assert (where.scale, where.canvas) == (scale, canvas)


@given(st.integers(1, 5000), st.integers(1, 5000), st.sampled_from(ROTATIONS), st.integers(0, 20))
def test_any_panel_gets_a_canvas_that_fits_on_it_and_has_room_for_a_scene(width, height, rotation, overscan):
    where = fit((width, height), rotation, overscan)
    assert Rect(0, 0, width + 1, height + 1).contains(where.area)
    assert any(where.canvas[0] >= w and where.canvas[1] >= h for w, h in ((320, 240), (224, 288)))
    assert max(where.canvas) <= 960


def test_overscan_shrinks_the_same_canvas_inside_a_black_margin():
    display = PlainDisplay((640, 480))
    canvas = display.canvas
    display.adjust(0, 5)
    draw_card(display.canvas)
    shot = display.snapshot()
    assert display.canvas is canvas
    assert [colour(shot, *at) for at in ((31, 23), (32, 24), (607, 455), (608, 456))] == [BLACK, RED, BLUE, BLACK]


@pytest.mark.parametrize(
    ("rotation", "corner"),
    [(0, (0, 0, 16, 8)), (90, (632, 0, 8, 16)), (180, (624, 472, 16, 8)), (270, (0, 464, 8, 16))],
)
def test_rotation_is_clockwise(rotation, corner):
    display = PlainDisplay((640, 480))
    display.adjust(rotation, 0)
    draw_card(display.canvas)
    assert pygame.mask.from_threshold(display.snapshot(), RED, (1, 1, 1)).get_bounding_rects() == [Rect(corner)]


@pytest.mark.parametrize("rotation", ROTATIONS)
def test_a_photo_keeps_the_panels_resolution_under_what_is_drawn_later(rotation):
    display = PlainDisplay((480, 640) if rotation % 180 else (640, 480))
    display.adjust(rotation, 0)
    draw_card(display.canvas)
    shot = pygame.transform.rotate(display.snapshot(draw_photo(display.canvas, 2)), rotation)
    assert [colour(shot, x, 220) for x in range(199, 203)] == [BLUE, WHITE, BLACK, WHITE]
    assert (colour(shot, 200, 200), colour(shot, 265, 265)) == (RED, GREEN)


def test_a_large_photo_is_averaged_and_odd_pictures_do_no_harm():
    display = PlainDisplay((320, 240))
    (photo,) = draw_photo(display.canvas, 4)
    display.canvas.fill(SEE_THROUGH)
    odd = [
        Picture(Surface((9, 9), 0, 8), Rect(-5, -5, 20, 20)),
        Picture(photo.image, Rect(0, 0, 0, 20)),
        Picture(photo.image, Rect(900, 900, 5, 5)),
    ]
    assert colour(display.snapshot([photo, *odd]), 110, 110) == pytest.approx((127,) * 3, abs=8)


def test_scaled_copies_are_made_once_and_the_longest_unused_goes_first(monkeypatch):
    monkeypatch.setattr(picture_cache, "MAX_PIXELS", 350)
    kept, made = picture_cache.PictureCache(), []
    a, b, c, d = (Surface((1, 1)) for _ in range(4))
    for image in (a, b, c, a, d, a, c, b):
        kept.get(image, (10, 10), lambda image, size: made.append(image))
    assert made == [a, b, c, d, b]


@pytest.mark.parametrize("rotation", ROTATIONS)
def test_sdls_renderer_shows_what_the_plain_path_does(rotation):
    panel = (645, 641)
    display = PlainDisplay(panel)
    display.adjust(rotation, 0)
    draw_card(display.canvas)
    pictures = draw_photo(display.canvas, 2)
    start_video(["dummy"])
    window = pygame.Window(size=panel)
    painter = GpuPainter(window, "software")
    painter.paint(display.canvas, pictures, fit(panel, rotation))
    shown = pygame.image.tobytes(painter._renderer.to_surface(), "RGB")
    del painter
    window.destroy()
    pygame.display.quit()
    same = shown == pygame.image.tobytes(display.snapshot(pictures), "RGB")
    assert same
