import pygame
import pytest
from pygame import Rect

from cabinet.games.contract import DOWN, LEFT, RIGHT, UP, Inputs
from cabinet.games.logic import pieces, reveal
from cabinet.games.logic.game import GAME
from cabinet.games.logic.layout import layout
from cabinet.games.logic.sounds import Sound
from cabinet.texts import Texts
from cabinet.ui.screen import HINT_BAR_HEIGHT, Screen
from tests.games.logic.table import Table

SIZES = [(320, 240), (400, 240), (341, 256), (320, 256), (480, 270), (224, 288), (256, 341), (270, 480)]
MISSES = ["11234", "55667", "12121", "88776"] * 3


def screen_of(size=(320, 240)):
    return Screen(pygame.Surface(size, 0, 32), Texts())


def frame(screen, draw):
    screen.fill((0, 0, 0))
    draw(screen)
    return hash(pygame.image.tobytes(screen.canvas, "RGB"))


def run(outro, ticks, pressed=0):
    return [sound for tick in range(ticks) for sound in outro.step(Inputs(0, 0 if tick else pressed)).sounds]


def test_two_codes_give_the_same_frames_cues_and_state_up_to_the_first_guess():
    def seen(code):
        table, screen, record = Table(setter="player", holes=True), screen_of(), []
        view = GAME.view(table.rules)

        def watch():
            preview = frame(screen, lambda screen: view.draw_preview(screen, Rect(0, 0, 150, 130)))
            record.append((frame(screen, view.draw), preview, table.rules.state(), table.rules.cursor))

        table.watch = watch
        table.set_code(code)
        table.pick(*"11222")
        return record, table.cues

    first = seen("12345")
    assert first == seen("80806")
    assert len({each[0] for each in first[0]}) > 10


def test_every_colour_carries_its_number():
    for size in pieces.PEG_SIZES:
        shapes = set()
        for colour in range(1, 9):
            image, across = pieces.peg(colour, size), range(size // 4, size - size // 4)
            marked = [sum(image.get_at((x, y))[:3]) for x in across for y in across]
            shapes.add(tuple(level < 50 or level > 740 for level in marked))
        assert len(shapes) == 8


@pytest.mark.parametrize("size", SIZES)
def test_board_tray_and_bubble_are_whole_and_apart(size):
    where = layout(size)
    parts = [where.board_at, where.tray, where.bubble]
    assert all(Rect(0, 0, size[0], size[1] - HINT_BAR_HEIGHT).contains(part) for part in [*parts, where.owl])
    assert all(len(part.collidelistall(parts)) == 1 for part in parts)


def test_looking_back_shows_the_earlier_rows():
    table, screen = Table("13526"), screen_of()
    table.guess(*MISSES)
    table.wait(300)
    board = layout(screen.size).board_at
    view = GAME.view(table.rules)

    def seen():
        view.draw(screen)
        return pygame.image.tobytes(screen.canvas.subsurface(board), "RGB")

    before = seen()
    table.press(UP)
    assert seen() != before
    table.press(DOWN, DOWN, DOWN)
    assert seen() == before


def test_after_the_game_marks_land_then_the_cover_slides_then_the_review_counts():
    table = Table("13526")
    table.guess("11234", "13526")
    outro = GAME.view(table.rules).outro()
    assert run(outro, outro.ticks) == [*[Sound.BLACK] * 5, Sound.COVER, Sound.SOLVED, *[Sound.COUNT] * 2, Sound.PAR]


def test_the_code_comes_into_sight_only_as_the_cover_slides():
    def frames(secret):
        table, screen = Table(secret), screen_of()
        table.rules.give_up()
        outro, found = GAME.view(table.rules).outro(), []
        for ticks in (1, reveal.SLIDE_TICKS):
            run(outro, ticks)
            found.append(frame(screen, lambda screen: outro.draw(screen, screen.rect)))
        return found

    assert [one == other for one, other in zip(frames("11111"), frames("22222"), strict=True)] == [True, False]


def test_the_stick_scrolls_the_review_and_turns_to_the_other_players_round():
    def after(pressed):
        table, screen = Table(setter="duel"), screen_of()
        table.set_code("11111")
        table.guess("11111")
        table.swap()
        table.set_code("22222")
        table.guess(*MISSES, "22222")
        outro = GAME.view(table.rules).outro()
        run(outro, 600)
        outro.draw(screen, Rect(0, 0, 208, 180))
        run(outro, 2, pressed)
        return frame(screen, lambda screen: outro.draw(screen, Rect(0, 0, 208, 180)))

    assert len({after(0), after(UP), after(LEFT)}) == 3
    assert (after(DOWN), after(RIGHT)) == (after(0), after(LEFT))


@pytest.mark.parametrize("pegs", ["", "123"])
def test_a_game_given_up_while_setting_still_has_an_ending(pegs):
    table, screen = Table(setter="duel"), screen_of()
    table.enter(pegs)
    table.rules.give_up()
    view = GAME.view(table.rules)
    view.draw(screen)
    outro = view.outro()
    assert run(outro, outro.ticks) == [Sound.COVER, Sound.UNSOLVED]
    outro.draw(screen, screen.rect)


def test_warming_up_leaves_the_canvas_alone():
    screen = screen_of()
    assert frame(screen, lambda screen: list(GAME.warm_up(screen))) == frame(screen, lambda screen: None)
