"""Every text exists in each language, has its glyphs, and fits the smallest canvas in both orientations."""

from itertools import product
from string import Formatter

import pytest
from pygame import Rect

from cabinet.texts import ENGLISH, Texts, catalogue, languages
from cabinet.ui import font
from tests.proofreader import SMALLEST, Proofreader, proofread
from tests.service.at_the_menu import Operator
from tests.tours import all_tours

TIGHTEST = ("sk", "portrait")  # `make test` tours this one, and `make test-long` the others
IN_A_BROWSER = ("web.", "events.report.")  # the tests of those pages check these keys
NEVER_DRAWN_WHOLE = {
    "language.name": "read past `Texts`, so that each language is listed in its own words",
    "language.letters": "drawn one to a key",
    **dict.fromkeys(("title.name", "title.kind"), "drawn letter by letter"),
    "money.point": "a part of each amount",
    "store.csv_separator": "goes into spreadsheets",
    "attract.replay": "only in the window of `cabinet replay`",
    **dict.fromkeys(
        ("decks.imported", "decks.skipped_count", "decks.with_back", "decks.with_logo"), "printed by `cabinet deck`"
    ),
}


def fields(text):
    return {field for _, field, _, _ in Formatter().parse(text) if field is not None}


@pytest.mark.parametrize("language", languages()[1:])
def test_a_language_has_the_texts_that_english_has_with_the_same_fields(language):
    own, english = catalogue(language), catalogue(ENGLISH)
    assert own.keys() == english.keys()
    assert [key for key in own if not own[key].strip() or fields(own[key]) != fields(english[key])] == []


@pytest.mark.parametrize("language", languages())
def test_the_font_has_every_character_small_and_capital(language):
    written = "".join(catalogue(language).values()).replace("\n", "")
    characters = {*written.lower(), *written.upper()} - set("{}")
    assert [character for character in characters if not font.has_glyph(character)] == []


@pytest.mark.parametrize(
    ("language", "orientation"),
    [
        pytest.param(*case, marks=() if case == TIGHTEST else pytest.mark.long)
        for case in product(languages(), SMALLEST)
    ],
)
def test_every_text_is_drawn_whole_and_in_its_place(tmp_path, language, orientation):
    seen, problems = proofread(all_tours(), tmp_path, language, SMALLEST[orientation])
    seen |= {"logic.best", "logic.to_beat"} if orientation == "portrait" else set()  # it has no room for them
    seen |= {key for key in catalogue(ENGLISH) if key.startswith(IN_A_BROWSER)}
    unseen = catalogue(ENGLISH).keys() - seen - NEVER_DRAWN_WHOLE.keys()
    problems += [f"{key} was never drawn whole: show it in a tour, or delete it" for key in sorted(unseen)]
    assert not problems, "\n".join(problems)


def test_the_proofreader_sees_each_kind_of_fault(cabinet):
    screen = cabinet.supervisor.screen

    def draw():
        screen.texts("word.no")
        screen.text(screen.texts("word.yes"), (10, 10))
        screen.text("over", (14, 12))
        screen.text("astride", screen.panel(Rect(50, 50, 30, 20)).topleft)
        screen.text(screen.texts("select.heading"), (10, 100), width=30)

    cabinet.wait(30)
    cabinet.supervisor.scene.draw = draw
    with Proofreader(cabinet) as reader:
        cabinet.status()
    assert reader.seen == {"word.yes"}
    assert reader.faults == {
        "'over' is on top of 'Yes'",
        "'astride' is on the edge of a panel",
        "'Pick a game' does not fit",
    }


@pytest.fixture
def add_language(extra_assets):
    return lambda code, toml: extra_assets(f"texts/{code}.toml", toml)


@pytest.mark.parametrize("slip", ["{m}", "{n", "n}", "{}", "{0}", "{n.x}", "{n[0]}", "{n:q}", "{n!x}"])
def test_a_slip_in_a_translations_braces_falls_back_to_english(add_language, slip):
    add_language("cs", f'[credits]\nheld = "Kredity: {slip}"\n')
    assert Texts("cs")("credits.held", n=3) == "Credits: 3"


def test_a_language_is_added_as_one_file_and_english_fills_its_gaps(add_language, switch_on):
    add_language("cs", '[language]\nname = "Čeština"\n[service.label]\nhome = "Údržba"\n')
    operator = Operator(switch_on())
    operator.enter("settings", "venue").nudge("language")
    assert "Čeština" in operator.sees()
    top_page = Operator(switch_on()).enter().sees()
    assert "Údržba" in top_page
    assert "Settings" in top_page
