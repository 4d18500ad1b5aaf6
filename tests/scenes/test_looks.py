"""An event's or a pack's name and logo on the title and the endings."""

import pytest
from hypothesis import given
from hypothesis import strategies as st
from pygame import Surface

from cabinet.scenes.long_titles import fit_title, shorten_at_word
from cabinet.ui import font
from cabinet.ui.look import Look
from cabinet.ui.palette import PURPLE
from tests.scenes.staging import begin, end_game, start_event

TITLES = st.lists(st.text("WMiĽăz", min_size=1, max_size=12), min_size=1, max_size=14).map(" ".join)


def assert_whole_words(shown, title):
    words = shown.removesuffix("…").split()
    assert words == title.split()[: len(words)]
    assert shown.endswith("…") == (len(words) < len(title.split()))


@given(TITLES, st.sampled_from([(212, 50), (308, 50), (212, 11), (388, 150)]))
def test_a_title_fits_its_room_and_is_never_cut_inside_a_word(title, size):
    lines, scale = fit_title(title, size)
    assert max(font.measure(line, True) for line in lines) * scale <= size[0]
    assert len(lines) * font.LINE_HEIGHT * scale <= size[1]
    assert_whole_words(" ".join(lines), title)


@given(TITLES)
def test_a_line_is_shortened_at_a_word(title):
    line = shorten_at_word(title, 120)
    assert font.measure(line) <= 120
    assert_whole_words(line, title)


def has_the_owl(cabinet):
    cabinet.status()
    canvas = cabinet.supervisor.screen.canvas
    return any(canvas.get_at((canvas.width // 2, y))[:3] == PURPLE for y in range(canvas.height))


@pytest.mark.parametrize("logo", [None, Surface((60, 40))], ids=["no logo", "logo"])
def test_a_look_replaces_the_owl_and_the_cabinets_name(cabinet, logo):
    cabinet.wait(10)
    assert has_the_owl(cabinet)
    cabinet.supervisor.screen.wear(Look("The Anchor", logo))
    assert not has_the_owl(cabinet)
    assert "The Anchor" in " ".join(cabinet.look()["texts"])
    assert len(cabinet.supervisor.screen.pictures) == bool(logo)


@pytest.mark.parametrize("mode", ["classic", "versus"])
def test_an_events_name_is_on_its_endings(cabinet, mode):
    start_event(cabinet, title="Ada & Tom")
    begin(cabinet, "matching", matching__mode=mode)
    end_game(cabinet)
    cabinet.wait_for_target("start")
    assert "Ada & Tom" in cabinet.look()["texts"]


def test_an_event_says_how_long_a_screen_waits(cabinet):
    start_event(cabinet, wait_seconds=45)
    cabinet.press("start")
    assert 44 * 60 < cabinet.wait_for("attract") <= 45 * 60
