import pytest
from pygame import Rect, mask

from hardware.display.plain import PlainDisplay


@pytest.mark.parametrize("rotation", [0, 90])
@pytest.mark.parametrize(
    ("panel", "shape", "glass"),
    [
        ((720, 480), "auto", 4 / 3),
        ((720, 576), "auto", 4 / 3),
        ((720, 240), "auto", 4 / 3),
        ((720, 576), "16:9", 16 / 9),
        ((1920, 1080), "4:3", 4 / 3),
        ((720, 480), "square", 3 / 2),
        ((800, 480), "auto", 5 / 3),
    ],
)
def test_a_square_is_square_on_the_glass_and_the_picture_fills_it(panel, shape, glass, rotation):
    display = PlainDisplay(panel)
    display.adjust(rotation, 0, shape)
    display.canvas.fill("blue")
    display.canvas.fill("red", Rect(10, 10, 200, 200))
    shown = display.snapshot()
    (square,) = mask.from_threshold(shown, "red", (99, 99, 99)).get_bounding_rects()
    assert square.width / panel[0] * glass == pytest.approx(square.height / panel[1], rel=0.01)
    assert mask.from_threshold(shown, "black", (9, 9, 9)).count() < 0.01 * panel[0] * panel[1]
