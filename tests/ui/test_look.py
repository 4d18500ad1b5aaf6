"""A look changes the colours and the backdrop, and text stays readable whatever it asks for."""

from itertools import product

import pytest
from pygame import SRCALPHA, Rect, Surface

from cabinet.texts import Texts
from cabinet.ui.look import Colours, Look, dimmed, luminance
from cabinet.ui.owl import draw_owl
from cabinet.ui.palette import DUSK, GREY, NIGHT, WHITE, YELLOW, FixedColour
from cabinet.ui.screen import Screen, solid
from hardware.display.plain import PlainDisplay

EXTREMES = list(product((0, 128, 255), repeat=3))


def contrast(light, dark):
    return (luminance(light) + 0.05) / (luminance(dark) + 0.05)


def wearing(look, canvas=None):
    screen = Screen(canvas or Surface((320, 240), 0, 32), Texts())
    screen.wear(look)
    screen.backdrop()
    return screen


@pytest.mark.parametrize("colour", EXTREMES)
def test_text_reads_on_any_colour_or_picture(colour):
    look = Look(colours=Colours(colour, colour, colour, colour))
    picture = wearing(Look(backdrop=dimmed(solid((8, 8), colour)))).canvas.get_at((9, 9))[:3]
    for ground in (look.background, look.swaps[NIGHT], look.swaps[DUSK], picture):
        assert contrast(WHITE, ground) > 7 and contrast(look.heading, ground) > 4.4 and contrast(GREY, ground) > 3


def test_a_transparent_logo_shows_the_looks_own_colour_through_it():
    logo = Surface((40, 40), SRCALPHA, 32)
    logo.fill((255, 0, 0), (10, 10, 20, 20))
    display = PlainDisplay((640, 480))
    screen = wearing(Look(logo=logo, colours=Colours((0, 60, 20))), display.canvas)
    screen.logo(Rect(100, 190, 40, 40))
    panel = display.snapshot(screen.pictures)
    assert panel.get_at((240, 420))[:3] == pytest.approx((255, 0, 0), abs=4)
    assert panel.get_at((204, 384))[:3] == pytest.approx((0, 60, 20), abs=4)


def test_an_events_look_covers_the_packs_and_either_sends_the_owl_away():
    screen = wearing(Look("Bar"))
    before = screen.canvas.get_buffer().raw
    draw_owl(screen, (100, 100))
    assert screen.canvas.get_buffer().raw == before
    screen.wear_for_event(Look("Wedding"))
    screen.wear(Look())
    assert (screen.look.name, screen.mascot) == ("Wedding", False)
    screen.wear_for_event(None)
    assert screen.mascot


@pytest.mark.parametrize(("asked", "drawn"), [(YELLOW, (255, 160, 200)), (FixedColour(YELLOW), YELLOW)])
def test_a_heading_takes_the_looks_colour_unless_it_stands_for_a_player(asked, drawn):
    screen = wearing(Look(colours=Colours(heading=(255, 160, 200))))
    box = screen.heading("H", (50, 50), asked)
    assert screen.canvas.get_at((box.left, box.bottom - 1))[:3] == drawn
