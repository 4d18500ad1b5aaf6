"""Nothing large flashes more than three times a second, judged on every real frame of the riskiest moments.

The figures are WCAG's: a flash is a rise and a fall of a tenth of full luminance, and large is a 36th of the screen.
"""

import pygame
import pytest

from cabinet.games.contract import TICKS_PER_SECOND
from cabinet.games.maze.constants import ENDING_LEVEL
from cabinet.games.maze.rules import Phase
from tests.games.maze.staging import clear_level, eat_a_star, in_play, without_ghosts
from tests.scenes.staging import begin
from tests.service.at_the_menu import Operator

GRID = (16, 12)
LARGE_CELLS = GRID[0] * GRID[1] // 36
MIN_SWING = 0.1
MAX_SWINGS = 2 * 3
LINEAR = [(level / 255) ** 2.2 for level in range(256)]


def film(cabinet, ticks, hand=lambda tick: None):
    """The luminance of each cell of the screen, frame by frame."""
    frames = []
    for tick in range(ticks):
        hand(tick)
        cabinet.wait(1)
        cabinet.status()
        cells = pygame.transform.smoothscale(cabinet.supervisor.screen.canvas, GRID)
        light = [LINEAR[level] for level in pygame.image.tobytes(cells, "RGB")]
        frames.append([0.21 * r + 0.72 * g + 0.07 * b for r, g, b in zip(*[iter(light)] * 3, strict=True)])
    return frames


def swings(levels):
    """The frames at which the light has turned, and gone far enough the other way."""
    found, low, high, rising = [], levels[0], levels[0], None
    for frame, level in enumerate(levels):
        low, high = min(low, level), max(high, level)
        up, down = level - low >= MIN_SWING, high - level >= MIN_SWING
        if (up and rising is not True) or (down and rising is not False):
            found.append(frame)
            low, high, rising = level, level, not rising if found[1:] else up
    return found


def flashing_cells(frames):
    times = map(swings, zip(*frames, strict=True))
    return sum(any(b - a < TICKS_PER_SECOND for a, b in zip(at, at[MAX_SWINGS:], strict=False)) for at in times)


def title(cabinet):
    return film(cabinet, 300)


def attract_turning_its_pages(cabinet):
    def cut_short(tick):
        scene = cabinet.supervisor.scene
        scene._page = scene._page._replace(ticks=45)

    return film(cabinet, 8 * 45, cut_short)


def fright_ending(cabinet):
    rules = begin(cabinet, "maze")
    in_play(rules)
    without_ghosts(rules.level)
    eat_a_star(rules)
    frames = []
    while any(ghost.frightened for ghost in rules.level.ghosts):
        frames += film(cabinet, 30)
    return frames


def level_clear(cabinet):
    rules = begin(cabinet, "maze")
    in_play(rules)
    clear_level(rules)
    return film(cabinet, 240)


def sunrise(cabinet):
    rules = begin(cabinet, "maze")
    rules.level, rules.phase = rules.new_level(ENDING_LEVEL), Phase.ENDING
    return film(cabinet, 450)


def last_ten_seconds(cabinet):
    begin(cabinet, "matching")
    cabinet.wait(34 * TICKS_PER_SECOND)
    frames = film(cabinet, 12 * TICKS_PER_SECOND)
    assert cabinet.scene == "thanks"
    return frames


def previews_hurrying(cabinet):
    cabinet.press("start")
    return film(cabinet, 130)


def a_winner(cabinet):
    begin(cabinet, "matching", matching__mode="versus", matching__deck="3x2", panel__sticks=2)
    cabinet.play_as_the_bot()
    return film(cabinet, 300)


def screen_patterns_mashed(cabinet):
    def mash(tick):
        cabinet.rig.flip(("right", "left")[tick // 6 % 2], tick % 6 < 3)

    Operator(cabinet).enter("tests", "patterns")
    cabinet.point_at("white")
    return film(cabinet, 240, mash)


@pytest.mark.parametrize(
    "moment",
    [
        title,
        attract_turning_its_pages,
        previews_hurrying,
        fright_ending,
        level_clear,
        sunrise,
        last_ten_seconds,
        a_winner,
        screen_patterns_mashed,
    ],
)
def test_nothing_large_flashes_more_than_three_times_a_second(switch_on, moment):
    frames = moment(switch_on(size=(320, 240)))
    assert len(frames) > 2 * TICKS_PER_SECOND
    assert flashing_cells(frames) <= LARGE_CELLS


@pytest.mark.parametrize(("period_ticks", "too_fast"), [(16, True), (20, False)])
def test_a_strobe_would_be_noticed(switch_on, period_ticks, too_fast):
    cabinet = switch_on(size=(320, 240))
    screen = cabinet.supervisor.screen
    cabinet.supervisor.scene.draw = lambda: screen.fill((128, 128, 128) if screen.blink(period_ticks) else (0, 0, 0))
    cabinet.wait(30)
    assert (flashing_cells(film(cabinet, 120)) > LARGE_CELLS) == too_fast
