from itertools import combinations

import pygame
import pytest
from pygame import Rect, Surface

from cabinet.games.contract import RIGHT, A, Inputs
from cabinet.games.matching import art
from cabinet.games.matching.cards import choose_faces
from cabinet.games.matching.game import GAME
from cabinet.games.matching.lesson import LOOP_TICKS
from cabinet.games.matching.sizes import PRESETS
from cabinet.games.matching.sounds import Sound
from cabinet.texts import Texts, languages
from cabinet.ui.palette import CYAN, DARK_RED, RED
from cabinet.ui.photos import Photos
from cabinet.ui.screen import HINT_BAR_HEIGHT, Screen
from cabinet.ui.sprites import sprite
from tests.games.matching.player import Player

SMALLEST = [(320, 240), (224, 288)]


class Reader(Screen):
    """A screen that remembers its paragraphs."""

    def __init__(self, size=(320, 240), language="en", photos=None):
        super().__init__(Surface(size, 0, 32), Texts(language))
        self.photos = photos or Photos()
        self.read = []

    def paragraph(self, words, *more, **named):
        self.read.append(words)
        return super().paragraph(words, *more, **named)


def photos(count, back=False, logo=None):
    faces = tuple(Surface((8, 8)) for _ in range(count))
    return Photos(faces, Surface((8, 8)) if back else None, logo and Surface(logo))


def drawn(rules, screen=None):
    screen = screen or Reader()
    GAME.view(rules).draw(screen)
    return screen


def pixels(screen):
    return pygame.image.tobytes(screen.canvas, "RGB")


def colours(screen, area):
    return {
        screen.canvas.get_at((x, y))[:3] for x in range(area.left, area.right) for y in range(area.top, area.bottom)
    }


def test_the_48_faces_differ_in_shape_and_not_only_in_colour():
    shapes = {}
    for name in art.face_names():
        face = pygame.mask.from_surface(sprite(art.FACES, name))
        width, height = face.get_size()
        assert max(width, height) <= 16
        shapes[name] = pygame.Mask((16, 16))
        shapes[name].draw(face, ((16 - width) // 2, (16 - height) // 2))
    assert len(shapes) == 48
    for (name, one), (other_name, other) in combinations(shapes.items(), 2):
        assert one.count() + other.count() - 2 * one.overlap_area(other, (0, 0)) >= 16, (name, other_name)


@pytest.mark.parametrize("size", SMALLEST)
@pytest.mark.parametrize("preset", PRESETS)
def test_every_card_is_on_the_screen_with_room_for_a_whole_face(preset, size):
    player = Player(preset)
    player.wait(30)
    screen = drawn(player.rules, Reader(size, photos=photos(0, back=True)))
    boxes = [area.inflate(2, 2) for _, area in screen.pictures]
    room = Rect(0, 22, size[0], size[1] - 22 - HINT_BAR_HEIGHT)
    assert len(boxes) == len(player.rules.cards)
    assert all(room.contains(box) and box.width >= 16 and len(box.collidelistall(boxes)) == 1 for box in boxes)


def test_the_picture_gives_away_no_card_that_is_face_down():
    one, other = Player(seed=1), Player(seed=2)
    for tick in range(30):
        assert pixels(drawn(one.rules)) == pixels(drawn(other.rules)), tick
        one.wait(1)
        other.wait(1)


@pytest.mark.parametrize("control", [A, RIGHT])
def test_a_press_shows_on_the_very_next_frame(control):
    idle, busy = Player(), Player()
    idle.wait(31)
    busy.wait(30)
    busy.press(control)
    assert pixels(drawn(idle.rules)) != pixels(drawn(busy.rules))


def test_a_card_flips_by_narrowing_its_back_and_widening_its_face():
    player, deck = Player(), photos(8)
    player.wait(30)
    player.press(A)
    widths = []
    for _ in range(8):
        widths.append(sum(area.width for _, area in drawn(player.rules, Reader(photos=deck)).pictures))
        player.wait(1)
    assert widths[:3] == [0, 0, 0]
    assert 0 < widths[3] < widths[4] < widths[5] < widths[6] == widths[7]


def test_the_time_bar_and_the_time_box_turn_red_for_the_last_ten_seconds():
    bar, box = Rect(74, 14, 20, 6), Rect(270, 3, 45, 16)
    player = Player()
    player.wait(2099)
    calm = drawn(player.rules)
    player.wait(1)
    urgent = drawn(player.rules)
    assert CYAN in colours(calm, bar) and DARK_RED not in colours(calm, box)
    assert RED in colours(urgent, bar) and DARK_RED in colours(urgent, box)


def test_the_bonus_counts_up_a_second_at_a_time_to_the_score():
    player = Player()
    player.clear_on(1800)
    outro = GAME.view(player.rules).outro()
    heard, totals = [], []
    for _ in range(outro.ticks):
        heard += outro.step(Inputs()).sounds
        totals.append(outro.points_counted)
    assert heard == [*[Sound.BONUS] * 15, Sound.TOTAL]
    assert list(dict.fromkeys(totals)) == [*range(0, 800, 100), *range(800, 951, 10)]


@pytest.mark.parametrize("language", languages())
@pytest.mark.parametrize(("preset", "found"), [("2x2", 2), ("4x4", 0), ("12x8", 47), ("12x8", 48)])
def test_either_ending_fits_the_smallest_thank_you_screen(preset, found, language):
    player = Player(preset)
    player.find(range(found))
    player.rules.give_up()
    screen, area = Reader((240, 220), language), Rect(16, 20, 208, 180)
    outro = GAME.view(player.rules).outro()
    for tick in range(outro.ticks):
        outro.step(Inputs())
        if tick % 11 == 0:
            outro.draw(screen, area)
    screen.canvas.set_colorkey((0, 0, 0))
    assert area.contains(screen.canvas.get_bounding_rect())
    assert not screen.misfits


@pytest.mark.parametrize("language", languages())
def test_the_built_in_subtitle_gives_the_real_time_limit(language):
    screen = Reader(language=language)
    for tick in range(0, LOOP_TICKS, 13):
        GAME.draw_lesson(screen, Rect(10, 10, 200, 104), GAME.defaults(), tick)
    assert "45" in screen.read[0]
    assert not screen.misfits


@pytest.mark.parametrize("subtitle", ["Vitajte na svadbe {Anny} a Ľuba!", "W" * 60])
def test_the_operators_subtitle_replaces_the_built_in_one(subtitle):
    screen = Reader(photos=photos(1, logo=(300, 100)))
    GAME.draw_lesson(screen, Rect(10, 10, 200, 104), {**GAME.defaults(), "matching.subtitle": subtitle}, 0)
    assert screen.read[0] == subtitle
    assert not screen.misfits


@pytest.mark.parametrize("area", [Rect(10, 10, 200, 104), Rect(10, 10, 240, 220)])
@pytest.mark.parametrize("shape", [(768, 192), (192, 384)])
def test_the_lesson_shows_a_decks_logo_whole(shape, area):
    screen = Reader(photos=photos(0, logo=shape))
    GAME.draw_lesson(screen, area, GAME.defaults(), 0)
    [(image, place)] = screen.pictures
    assert image is screen.photos.logo and area.contains(place)
    assert place.width / place.height == pytest.approx(shape[0] / shape[1], rel=0.08)


def test_too_few_photos_are_filled_up_with_built_in_faces():
    deck = photos(3)
    faces = choose_faces(1, 48, deck)
    assert len(set(faces)) == 48
    assert {face for face in faces if not isinstance(face, str)} == set(deck.faces)


def test_every_photo_of_a_large_deck_gets_its_turn():
    deck = photos(30)
    games = [choose_faces(seed, 8, deck) for seed in range(40)]
    assert all(len(set(faces)) == 8 for faces in games)
    assert set().union(*games) == set(deck.faces)


def test_a_deck_that_loads_in_mid_game_changes_no_face():
    player, screen = Player(), Reader()
    view = GAME.view(player.rules)
    player.find([0])
    view.draw(screen)
    screen.photos = photos(8)
    view.draw(screen)
    assert screen.pictures == []


@pytest.mark.parametrize("preset", ["2x2", "4x4", "12x8"])
def test_the_preview_stays_in_its_window(preset):
    player, screen, area = Player(preset), Reader(), Rect(100, 100, 92, 56)
    view = GAME.view(player.rules)
    player.find([0])
    for _ in range(20):
        player.wait(2)
        view.draw_preview(screen, area)
    screen.canvas.set_colorkey((0, 0, 0))
    assert screen.canvas.get_bounding_rect().clip(area) == screen.canvas.get_bounding_rect() != Rect(0, 0, 0, 0)


def test_warming_up_changes_no_pixel():
    screen = Reader()
    assert len(list(GAME.warm_up(screen))) > 10
    assert not any(pixels(screen))
