import pygame
import pytest
from pygame import Rect

from cabinet.games.contract import DOWN, LEFT, RIGHT, UP, Inputs
from cabinet.games.logic import pieces, reveal
from cabinet.games.logic.commentary import DOZE_TICKS, remark
from cabinet.games.logic.game import GAME
from cabinet.games.logic.layout import layout
from cabinet.games.logic.outcome import outcome
from cabinet.games.logic.pieces import Mood
from cabinet.games.logic.race import MIN_BOARD_LINES
from cabinet.games.logic.race_layout import race_layout
from cabinet.games.logic.sounds import Sound
from cabinet.texts import Texts
from cabinet.ui.screen import HINT_BAR_HEIGHT
from tests.games.logic.table import MISSES, SIZES, Table, screen_of


def frame(screen, draw):
    screen.fill((0, 0, 0))
    draw(screen)
    return hash(pygame.image.tobytes(screen.canvas, "RGB"))


def run(outro, ticks):
    return [sound for _ in range(ticks) for sound in outro.step(Inputs()).sounds]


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


def assert_whole_and_apart(parts, size):
    assert all(Rect(0, 0, size[0], size[1] - HINT_BAR_HEIGHT).contains(part) for part in parts)
    assert all(len(part.collidelistall(parts)) == 1 for part in parts)


@pytest.mark.parametrize("size", SIZES)
def test_board_tray_bubble_and_record_are_whole_and_apart(size):
    where = layout(size)
    assert_whole_and_apart([where.board_at, where.tray.box, where.bubble, where.title or where.record], size)
    assert_whole_and_apart([where.board_at, where.owl], size)
    assert where.board.peg >= 15


@pytest.mark.parametrize("size", SIZES)
def test_a_race_gives_both_players_the_same_board(size):
    first, second = sides = race_layout(size).sides
    assert_whole_and_apart([part for side in sides for part in (side.board_at, side.tray.box, side.card)], size)
    assert (first.board, first.tray.box.size) == (second.board, second.tray.box.size)
    assert first.board.lines >= MIN_BOARD_LINES


@pytest.mark.parametrize("size", [(320, 240), (224, 288), (270, 480)])
def test_the_record_is_shown_in_play(size):
    screen, view, frames = screen_of(size), GAME.view(Table().rules), set()
    for screen.best in (None, 4, 5):
        frames.add(frame(screen, view.draw))
    assert len(frames) == 3


@pytest.mark.parametrize(
    ("guesses", "key", "mood"),
    [
        (["77888"], "say.blank", Mood.SMUG),
        (["13524"], "say.close", Mood.ALARMED),
        (["31265"], "say.all_colours", Mood.ALARMED),
        (["11111", "13777"], "say.warmer", Mood.GLAD),
        (["13777", "11111"], "say.colder", Mood.SMUG),
    ],
)
def test_the_owl_reacts_once_the_marks_have_landed(guesses, key, mood):
    table = Table("13526")
    table.guess(*guesses)
    assert remark(table.rules, False)[:2] == (None, Mood.WATCHING)
    table.wait(reveal.COVER_TICKS)
    assert remark(table.rules, False)[:2] == (key, mood)


def test_the_owl_dozes_off_and_a_press_wakes_it():
    table = Table()
    table.wait(DOZE_TICKS)
    assert remark(table.rules, False).mood is Mood.SHUT
    table.press(RIGHT)
    assert remark(table.rules, False).mood is Mood.WATCHING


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


def play_out(finale, ticks=None):
    return [sound for _ in range(ticks or finale.ticks) for sound in finale.step().sounds]


def test_the_marks_land_and_the_cover_opens_before_the_review_counts():
    table = Table("13526")
    table.guess("11234", "13526")
    assert play_out(GAME.finale(table.rules)) == [*[Sound.BLACK] * 5, Sound.COVER, Sound.SOLVED]
    outro = GAME.view(table.rules).outro()
    assert run(outro, outro.ticks) == [Sound.COUNT, Sound.PAR]


@pytest.mark.parametrize(("misses", "headline"), [(3, "Under par!"), (4, "On par!"), (5, "Cracked!")])
def test_beating_par_is_the_headline(misses, headline):
    table = Table("13526")
    table.guess(*MISSES[:misses], "13526")
    result = outcome(table.rules, Texts())
    assert (result.headline, result.figures[-1][0]) == (headline, "Par: 5")


def test_the_code_comes_into_sight_only_as_the_cover_slides():
    def frames(secret):
        table, screen = Table(secret), screen_of()
        table.rules.give_up()
        finale, found = GAME.finale(table.rules), []
        for ticks in (1, reveal.SLIDE_TICKS):
            play_out(finale, ticks)
            found.append(frame(screen, finale.draw))
        return found

    assert [one == other for one, other in zip(frames("11111"), frames("22222"), strict=True)] == [True, False]


def test_the_stick_or_a_swipe_scrolls_the_review_and_turns_to_the_other_players_round():
    def after(pressed, *swipes):
        table, screen = Table(setter="duel"), screen_of()
        table.set_code("11111")
        table.guess(*MISSES, "11111")
        table.swap()
        table.set_code("22222")
        table.guess(*MISSES[1:], "22222")
        outro = GAME.view(table.rules).outro()
        run(outro, 300)
        outro.draw(screen, Rect(0, 0, 208, 180))
        outro.step(Inputs(0, pressed, *swipes))
        return frame(screen, lambda screen: outro.draw(screen, Rect(0, 0, 208, 180)))

    assert len({after(0), after(UP), after(LEFT)}) == 3
    assert (after(DOWN), after(RIGHT)) == (after(0), after(LEFT))
    assert after(0, "swipe_left") == after(LEFT)
    assert after(0, "swipe_down") != after(0)


@pytest.mark.parametrize("pegs", ["", "123"])
def test_a_game_given_up_while_setting_still_has_an_ending(pegs):
    table, screen = Table(setter="duel"), screen_of()
    table.enter(pegs)
    table.rules.give_up()
    view = GAME.view(table.rules)
    view.draw(screen)
    finale = GAME.finale(table.rules)
    assert play_out(finale) == [Sound.COVER, Sound.UNSOLVED]
    finale.draw(screen)
    view.outro().draw(screen, screen.rect)
