"""A death, a cleared maze and a finale are the moments at which most of the picture changes."""

import pytest
from pygame import Surface, image, transform

from cabinet.games.contract import Inputs
from cabinet.games.maze.game import GAME
from cabinet.texts import Texts
from cabinet.ui.screen import Screen
from tests.games.maze.staging import ENDINGS, clear_level, put, started
from tests.test_flashing import GRID, LARGE_CELLS, LINEAR, flashing_cells


def death():
    game = started(mode="sprint")
    put(game.level.ghosts[0], game.level.hero.tile)
    return lambda: game.step(Inputs()), GAME.view(game)


def cleared():
    game = started()
    clear_level(game)
    return lambda: game.step(Inputs()), GAME.view(game)


def won():
    finale = GAME.finale(ENDINGS["won together"]())
    return finale.step, finale


@pytest.mark.parametrize("moment", [death, cleared, won])
def test_no_large_area_flashes_more_than_three_times_a_second(moment):
    (step, view), screen, frames = moment(), Screen(Surface((320, 240), 0, 32), Texts()), []
    for _ in range(140):
        step()
        view.draw(screen)
        light = [LINEAR[level] for level in image.tobytes(transform.smoothscale(screen.canvas, GRID), "RGB")]
        frames.append([0.21 * r + 0.72 * g + 0.07 * b for r, g, b in zip(*[iter(light)] * 3, strict=True)])
    assert flashing_cells(frames) < LARGE_CELLS
