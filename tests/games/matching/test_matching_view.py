from itertools import combinations

import pygame
import pytest
from pygame import Rect, Surface

from cabinet.asset_files import use_pack_folders
from cabinet.games.contract import RIGHT, A, Inputs
from cabinet.games.matching import art
from cabinet.games.matching.cards import choose_faces, faces_of
from cabinet.games.matching.ladder import BETWEEN_TABLES_TICKS, RUNGS
from cabinet.games.matching.lesson import LOOP_TICKS
from cabinet.games.matching.sizes import PRESETS
from cabinet.games.matching.sounds import Sound
from cabinet.texts import Texts, languages
from cabinet.ui.palette import CYAN, DARK_RED, LIGHT_GREEN, LIGHT_YELLOW, RED
from cabinet.ui.photos import Photos
from cabinet.ui.screen import HINT_BAR_HEIGHT, Screen
from cabinet.ui.sprites import sprite
from cabinet.ui.targets import min_target_side, target_at
from tests.games.matching.player import GAME, Player

SMALLEST = [(320, 240), (224, 288)]
FORMS = [("classic", 1), ("ladder", 1), ("versus", 1), ("versus", 2)]  # a mode, and how many sticks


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
    assert len(boxes) == len(player.rules.table.cards)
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


def finale_frame(rules, tick, screen):
    finale = GAME.finale(rules)
    assert tick <= finale.ticks
    for _ in range(tick):
        finale.step()
    finale.draw(screen)
    return screen


def test_a_cleared_table_is_seen_and_turns_gold_before_the_thank_you_screen():
    player = Player()
    player.clear_on(1800)
    card = GAME.targets(player.rules, Reader())[str(player.places_of(0)[0])]
    assert LIGHT_GREEN in colours(finale_frame(player.rules, 1, Reader()), card)
    assert LIGHT_YELLOW in colours(finale_frame(player.rules, 130, Reader()), card)


@pytest.mark.parametrize(("mode", "sticks"), FORMS)
def test_time_up_shows_the_photos_that_were_missed(mode, sticks):
    player, deck = Player("3x2", mode=mode, sticks=sticks), photos(3)
    player.find([0])
    while not player.rules.result:
        player.wait(1)
    shown = [len(finale_frame(player.rules, tick, Reader(photos=deck)).pictures) for tick in (20, 100)]
    assert shown[1] - shown[0] == 4
    assert player.cards_up() == 2


def test_the_finale_shows_the_faces_that_the_game_had():
    player = Player()
    drawn(player.rules)
    player.clear_on(1800)
    assert finale_frame(player.rules, 30, Reader(photos=photos(8))).pictures == []


@pytest.mark.parametrize("size", [*SMALLEST, (400, 240), (512, 300)])
@pytest.mark.parametrize("mode", ["classic", "versus"])
def test_every_card_is_a_target_where_it_is_drawn_and_large_enough_up_to_6x6(mode, size):
    for preset in PRESETS:
        player = Player(preset, mode=mode)
        player.wait(30)
        screen = drawn(player.rules, Reader(size, photos=photos(0, back=True)))
        targets = GAME.targets(player.rules, screen)
        names = [str(place) for place in range(len(player.rules.table.cards))]
        assert [target_at(targets, area.center) for _, area in screen.pictures] == names == list(targets)
        assert all(screen.rect.contains(area) for area in targets.values())
        assert len(names) > 36 or targets["0"].width >= min_target_side(size)


@pytest.mark.parametrize("size", SMALLEST)
def test_every_table_of_the_ladder_has_photos_and_cards_large_enough_to_touch(size):
    player, deck = Player(mode="ladder"), photos(5)
    for _ in range(len(RUNGS) + 1):
        screen = drawn(player.rules, Reader(size, photos=deck))
        assert GAME.targets(player.rules, screen)["0"].width >= min_target_side(size)
        player.clear()
        player.wait(10)
        assert len(drawn(player.rules, screen).pictures) == 2 * min(5, player.rules.table.size.pairs)
        assert not screen.misfits
        player.wait(BETWEEN_TABLES_TICKS)


def test_by_touch_no_cursor_is_shown_but_every_touch_shows_at_once():
    def frame(player):
        screen = Reader()
        screen.touch, screen.mascot = True, False  # the owl's eyes follow the cursor
        return pixels(drawn(player.rules, screen))

    still, moved = Player(), Player()
    for player in (still, moved):
        player.mismatch()
        player.wait(20)
    still.wait(1)
    moved.press(RIGHT)
    assert frame(still) == frame(moved)
    still.wait(1)
    moved.tap(moved.places_of(2)[0])
    assert frame(still) != frame(moved)


def test_without_the_mascot_only_the_backdrop_stands_beside_the_table():
    player, wings = Player(), (Rect(0, 22, 55, 200), Rect(265, 22, 55, 200))
    for mascot in (True, False):
        screen = Reader()
        screen.mascot, screen.backdrop = mascot, lambda: None
        drawn(player.rules, screen)
        assert [len(colours(screen, wing)) > 1 for wing in wings] == [mascot, mascot]


@pytest.mark.parametrize("side", [4, 16, 64])
def test_a_packs_sheet_replaces_the_faces_and_numbers_make_up_for_too_few(tmp_path, side):
    def distinct_cards(player):
        screen = finale_frame(player.rules, 150, Reader())
        boxes = (area.inflate(-4, -4) for area in GAME.targets(player.rules, screen).values())
        return len({pygame.image.tobytes(screen.canvas.subsurface(box.inflate(-6, -6)), "RGB") for box in boxes})

    player = Player()
    player.rules.give_up()
    assert distinct_cards(player) == 8
    (tmp_path / "sprites").mkdir()
    sheet = "".join(f"@ {name}\n" + f"{letter * side}\n" * side for name, letter in (("owl", "r"), ("tile", "b")))
    (tmp_path / "sprites" / "matching_faces.txt").write_text(sheet)
    use_pack_folders([tmp_path])
    try:
        assert set(faces_of(player.rules.table, Reader())) == {"owl", "tile", 1, 2, 3, 4, 5, 6}
        assert art.outlined("owl").get_size() == (side + 2, side + 2)
        assert distinct_cards(player) == 8
        GAME.draw_lesson(Reader(), Rect(10, 10, 200, 104), GAME.defaults(), 300)
    finally:
        use_pack_folders([])
    assert len(art.face_names()) == 48


@pytest.mark.parametrize(("mode", "sticks"), FORMS)
def test_each_lesson_plays_its_cards_to_the_end(mode, sticks):
    screen = Reader(photos=photos(3))
    options = {**GAME.defaults(), "matching.mode": mode, "sticks": sticks}
    GAME.draw_lesson(screen, Rect(10, 10, 200, 104), options, LOOP_TICKS - 1)
    assert len(screen.pictures) == (4 if mode == "classic" else 6)
