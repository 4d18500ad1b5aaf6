import pygame
import pytest
from hypothesis import given
from hypothesis import strategies as st

from cabinet.asset_files import asset_path
from cabinet.texts import Texts
from cabinet.ui import font, font_sheets
from cabinet.ui.palette import WHITE
from cabinet.ui.screen import Screen


def pixels(text, bold=False):
    image = font.lettering(text, WHITE, bold)
    return image.get_size(), pygame.image.tobytes(image, "RGB")


@pytest.mark.parametrize("bold", [False, True])
def test_every_slovak_and_romanian_letter_looks_like_no_other(bold):
    letters = {letter for language in ("sk", "ro") for letter in Texts(language)("language.letters")}
    letters |= set() if bold else {letter.lower() for letter in letters}
    assert all(map(font.has_glyph, letters))
    assert len({pixels(letter, bold) for letter in letters}) == len(letters)


def test_a_letter_and_its_mark_typed_apart_are_the_same_letter():
    assert pixels("c\u030c") == pixels("č")


def test_a_character_the_font_lacks_loses_its_mark_or_becomes_a_box():
    assert pixels("ả") == pixels("a")
    assert pixels("猫") == pixels("□")
    assert not font.has_glyph("猫")


def test_a_heart_from_a_phone_is_one_heart():
    assert pixels("A \u2764\ufe0f P") == pixels("A ♥ P") != pixels("A □ P")


@given(st.text(max_size=60), st.integers(20, 200))
def test_any_text_wraps_within_its_width_and_loses_nothing(text, width):
    lines = font.wrap(text, width)
    assert all(font.measure(line) <= width for line in lines)
    assert "".join("".join(lines).split()) == "".join(text.split())


@given(st.text(max_size=80))
def test_any_text_stays_on_the_canvas(text):
    screen = Screen(pygame.Surface((224, 288)), Texts())
    assert screen.rect.contains(screen.heading(text, (112, 20)))
    assert screen.rect.contains(screen.text(text, (100, 60)))


def test_a_text_that_had_to_be_shortened_is_noted():
    screen = Screen(pygame.Surface((224, 288)), Texts())
    screen.text("fits", (0, 0), width=40)
    screen.text("does not fit at all", (0, 0), width=40)
    assert screen.misfits == {"does not fit at all"}


ALPHABETS = {
    "Cyrillic": "абвгдеёжзийклмнопрстуфхцчшщъыьэюяґєіїўђјљњћџѓѕќ",
    "Greek": "αβγδεζηθικλμνξοπρστυφχψωϊϋ",
}


@pytest.mark.parametrize("alphabet", ALPHABETS)
def test_every_cyrillic_and_greek_letter_is_drawn_and_looks_like_no_other_of_its_alphabet(alphabet):
    small = ALPHABETS[alphabet]
    assert all(map(font.has_glyph, small + small.upper()))
    assert len({pixels(letter) for letter in small + small.upper()}) == 2 * len(small)
    assert len({pixels(letter, bold=True) for letter in small}) == len(small)
    assert all(pixels(letter, bold=True) != pixels(letter.upper()) for letter in small)


def test_greek_has_its_stress_mark_except_in_a_heading():
    assert pixels("γάμος") != pixels("γαμος")
    assert pixels("γάμος", bold=True) == pixels("ΓΑΜΟΣ", bold=True)


@pytest.mark.parametrize(
    ("title", "missing"),
    [
        ("Свадьба № 1\nΓάμος\u00a0\u2764\ufe0f Đorđe, Thảo", ""),
        ("猫 and 猫 🎉", "猫🎉"),
        ("Acme™", "™"),
        ("שלום", "שלום"),
    ],
)
def test_the_characters_that_a_title_cannot_show_are_named(title, missing):
    assert font.undrawable(title) == missing


def test_the_fonts_own_files_have_no_mistake():
    assert font_sheets.font_fault() is None


@pytest.mark.parametrize(
    ("typo", "lost"), [("X.Q.X", "H"), ("X.\ufffd.X", "H"), ("X..X", "H"), ("X. .X", "ABCDEFGHIJKLM")]
)
def test_a_typo_in_a_sheet_is_named_by_line_and_costs_only_its_glyph_or_block(typo, lost):
    text = asset_path("font", "plain.txt").read_text(encoding="utf-8")
    shapes, faults = font_sheets.parse_sheet(text.replace("X...X .X. ", f"{typo} .X. ", 1), "plain.txt")
    assert font_sheets.read_sheet("plain").shapes.keys() - shapes.keys() == set(lost)
    assert [fault.partition(":")[0] for fault in faults] == ["plain.txt line 6"]
