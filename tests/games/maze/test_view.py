from itertools import pairwise

import pytest
from pygame import Rect, Surface, image

from cabinet.games.contract import Inputs
from cabinet.games.maze.drawing import cast
from cabinet.games.maze.figures import ENDING_LEVEL, ENDING_TICKS, INTERLUDE_TICKS, INTERLUDES_AFTER
from cabinet.games.maze.game import GAME
from cabinet.games.maze.grid import DIRECTIONS
from cabinet.games.maze.drawing.interludes import PLAYS, draw_play
from cabinet.games.maze.rules import Phase
from cabinet.games.maze.drawing.scoreboard import maze_area
from cabinet.games.maze.sight import Look
from cabinet.texts import Texts
from cabinet.ui.pixels import CLEAR
from cabinet.ui.screen import Screen
from tests.games.maze.bot_trials import bot_for, new_game
from tests.games.maze.staging import clear_level, run, started

SIZES = [(320, 240), (341, 256), (400, 240), (480, 270), (224, 288), (256, 341), (270, 480)]


def new_screen(size=(320, 240)):
    return Screen(Surface(size, 0, 32), Texts())


def pixels(surface):
    return image.tobytes(surface, "RGB")


def picture(view):
    screen = new_screen()
    view.draw(screen)
    return pixels(screen.canvas)


@pytest.mark.parametrize("size", SIZES)
def test_every_phase_fits_with_the_largest_figures(size):
    screen = new_screen(size)
    assert screen.rect.contains(maze_area(screen))
    for players in (1, 2):
        game = new_game(players=players, lives=5)
        view = GAME.view(game)
        game.player.earlier_points, game.player.ghosts_eaten, game.phase_ticks = 3_812_700, 272, 30
        for phase in Phase:
            game.phase = phase
            game.player.level = game._new_level({Phase.INTERLUDE: 2, Phase.ENDING: ENDING_LEVEL}.get(phase, 255))
            view.draw(screen)
        outro = view.outro()
        for _ in range(70):
            outro.step(Inputs())
        outro.draw(screen, Rect(8, 20, 208, 180))
    for level in PLAYS:
        draw_play(screen, maze_area(screen), level, 200)
    for rules in ("house", "arcade"):
        options = {**GAME.defaults(), "maze.rules": rules}
        GAME.poster.draw(screen, Rect(8, 20, 208, 180), options, GAME.poster.ticks - 1)
    for room in ((200, 104), (200, 170), (screen.rect.width - 16, 124)):
        GAME.draw_lesson(screen, Rect((8, 20), room), GAME.defaults(), 160)
    assert screen.misfits == set()


def test_a_view_that_followed_the_game_shows_what_a_new_one_does():
    game = new_game(players=2, lives=1)
    view, bot = GAME.view(game), bot_for(game)
    while game.result is None and game.ticks < 6000:
        game.step(bot.move() if game.ticks < 1500 or game.player is game.players[1] else Inputs())
        if game.ticks % 97 == 0:
            assert picture(view) == picture(GAME.view(game))
    assert game.players[1].score > 0


def test_every_play_stays_alive_to_its_end():
    assert set(PLAYS) == {*INTERLUDES_AFTER, ENDING_LEVEL}
    for level in PLAYS:
        screen, frames = new_screen(), []
        for tick in range(5, ENDING_TICKS if level == ENDING_LEVEL else INTERLUDE_TICKS, 37):
            draw_play(screen, maze_area(screen), level, tick)
            frames.append(pixels(screen.canvas))
        assert len(set(frames)) >= len(frames) * 3 // 4


def test_the_walls_flash_at_most_three_times_a_second():
    game, screen, colours = started(), new_screen(), []
    view = GAME.view(game)
    clear_level(game)
    while game.phase is Phase.CLEARED:
        view.draw(screen)
        colours.append(tuple(screen.canvas.get_at((10, 80))))
        run(game, 1)
    flashes = [tick for tick in range(1, len(colours)) if colours[tick - 1] == colours[0] != colours[tick]]
    assert len(flashes) >= 3
    assert min(later - earlier for earlier, later in pairwise(flashes)) >= 20


def test_chasers_differ_in_shape_and_not_by_colour_alone():
    def outline(surface):
        return tuple(surface.get_at((x, y))[:3] == CLEAR for x in range(16) for y in range(14))

    looks = (Look.HUNTING, Look.BLUE)
    assert len({outline(cast.chaser(part, DIRECTIONS[3], 0, look)) for part in range(4) for look in looks}) == 8


def test_eyes_look_where_they_are_heading():
    for look in (Look.HUNTING, Look.EYES):
        assert len({pixels(cast.chaser(0, facing, 0, look)) for facing in DIRECTIONS}) == 4


def test_warming_up_leaves_the_canvas_alone():
    screen = new_screen()
    before = pixels(screen.canvas)
    assert len(list(GAME.warm_up(screen))) > 1
    assert pixels(screen.canvas) == before
