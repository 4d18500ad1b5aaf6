import pytest
from pygame import Rect, Surface, image, mask, transform

from cabinet.games.contract import Inputs
from cabinet.games.maze.constants import ENDING_LEVEL, ENDING_TICKS, INTERLUDE_TICKS, INTERLUDES_AFTER
from cabinet.games.maze.drawing import cast
from cabinet.games.maze.drawing.interludes import PLAYS, draw_play
from cabinet.games.maze.drawing.layout import layout_for
from cabinet.games.maze.game import GAME
from cabinet.games.maze.grid import DIRECTIONS
from cabinet.games.maze.rules import Phase
from cabinet.games.maze.sight import Appearance
from cabinet.texts import Texts
from cabinet.ui.palette import YELLOW
from cabinet.ui.pixels import CLEAR
from cabinet.ui.screen import Screen
from cabinet.ui.targets import min_target_side
from tests.games.maze.bot_trials import bot_for, new_game, options_for
from tests.games.maze.staging import ENDINGS, put, started

SIZES = [(320, 240), (400, 240), (480, 270), (512, 300), (224, 288), (256, 341), (270, 480)]


def new_screen(size=(320, 240)):
    return Screen(Surface(size, 0, 32), Texts())


def pixels(surface):
    return image.tobytes(surface, "RGB")


def picture(view, screen):
    view.draw(screen)
    return pixels(screen.canvas)


@pytest.mark.parametrize("size", SIZES)
def test_every_phase_of_every_mode_fits_with_the_largest_figures(size):
    screen = new_screen(size)
    screen.best = 3_812_700
    for options in ({}, {"players": 2}, {"mode": "sprint"}, {"mode": "together"}, {"mode": "hunt"}):
        game = new_game(lives=5, **options)
        view = GAME.view(game)
        game.player.score, game.player.dots_eaten, game.phase_ticks = 3_812_700, 62_220, 30
        for phase in (Phase.FIRST_READY, Phase.CLEARED, Phase.GAME_OVER):
            game.phase, screen.touch = phase, phase is Phase.FIRST_READY
            game.level = game.new_level(255)
            view.draw(screen)
        outro = view.outro()
        for _ in range(70):
            outro.step(Inputs())
        outro.draw(screen, Rect(8, 20, 208, 180))
        for room in ((200, 170), (screen.rect.width - 16, 124)):
            GAME.draw_lesson(screen, Rect((8, 20), room), options_for(**options), 160)
    assert screen.misfits == set()


def test_the_arrows_are_large_enough_for_a_finger_and_clear_of_the_maze_on_any_canvas():
    wide = [(width, height) for width in range(320, 640, 7) for height in range(240, min(width, 480), 9)]
    tall = [(width, height) for width in range(224, 448, 7) for height in range(max(288, width + 1), 580, 9)]
    for size in (*SIZES, *wide, *tall):
        layout, canvas = layout_for(size), Rect((0, 0), size)
        assert canvas.contains(layout.maze), size
        assert set(layout.pad) == {"up", "down", "left", "right"}
        for area in layout.pad.values():
            assert min(area.size) >= min_target_side(size), size
            assert canvas.contains(area), size
            assert len(area.collidelistall([layout.maze, *layout.pad.values()])) == 1, size


@pytest.mark.parametrize("options", [{"players": 2}, {"mode": "sprint"}, {"mode": "together"}], ids=str)
def test_a_view_that_followed_the_game_shows_what_a_new_one_does(options):
    game, screen = new_game(lives=1, **options), new_screen()
    view, bot = GAME.view(game), bot_for(game)
    while game.result is None and game.ticks < 3000:
        game.step(Inputs() if 1000 < game.ticks < 1500 else bot.move())
        if game.ticks % 97 == 0:
            assert picture(view, screen) == picture(GAME.view(game), new_screen())
    assert game.players[-1].score > 0


def test_the_brightest_spot_on_the_paths_is_the_hero():
    def light(actor):
        around = Rect(0, 0, 20, 20).move_to(center=(actor.x + 1, actor.y + 1))
        return sum(transform.average_color(screen.canvas, around)[:3])

    game, screen = started(), new_screen()
    for ghost, x in zip(game.level.ghosts, (3, 9, 18, 24), strict=True):
        put(ghost, (x, 28))
    GAME.view(game).draw(screen)
    assert light(game.level.hero) > 1.2 * max(map(light, game.level.ghosts))


def test_only_a_chaser_that_can_be_eaten_is_blue():
    def is_blue(part, look):
        image = cast.chaser(part, DIRECTIONS[3], 0, look)
        red, green, blue, _ = transform.average_color(image)
        return blue > max(red, green) * 0.9

    assert [is_blue(part, Appearance.HUNTING) for part in range(4)] == [False] * 4
    assert [is_blue(part, Appearance.SCARED) for part in range(4)] == [True] * 4


def test_the_preview_keeps_the_hero_in_its_window():
    game, screen, area = started(), new_screen(), Rect(10, 10, 92, 56)
    view, bot = GAME.view(game), bot_for(game)
    for _ in range(30):
        for _ in range(20):
            game.step(bot.move())
        view.draw_preview(screen, area)
        assert mask.from_threshold(screen.canvas.subsurface(area), YELLOW, (1, 1, 1)).count() > 15


@pytest.mark.parametrize("ending", ENDINGS)
def test_every_ending_has_a_short_finale_that_moves(ending):
    finale, screen, frames = GAME.finale(ENDINGS[ending]()), new_screen(), set()
    for tick in range(finale.ticks):
        finale.step()
        if tick % 9 == 0:
            finale.draw(screen)
            frames.add(pixels(screen.canvas))
    assert finale.ticks <= 180
    assert len(frames) > (0 if ending == "sunrise" else 2)


def test_every_play_stays_alive_to_its_end():
    assert set(PLAYS) == {*INTERLUDES_AFTER, ENDING_LEVEL}
    for level in PLAYS:
        screen, frames = new_screen(), []
        for tick in range(5, ENDING_TICKS if level == ENDING_LEVEL else INTERLUDE_TICKS, 37):
            draw_play(screen, layout_for(screen.size).maze, level, tick)
            frames.append(pixels(screen.canvas))
        assert len(set(frames)) >= len(frames) * 3 // 4


def test_chasers_differ_in_shape_and_not_by_colour_alone():
    def outline(surface):
        return tuple(surface.get_at((x, y))[:3] == CLEAR for x in range(16) for y in range(14))

    looks = (Appearance.HUNTING, Appearance.SCARED)
    assert len({outline(cast.chaser(part, DIRECTIONS[3], 0, look)) for part in range(4) for look in looks}) == 8


def test_a_hunting_chaser_looks_where_it_is_heading():
    assert len({pixels(cast.chaser(0, facing)) for facing in DIRECTIONS}) == 4
