"""`cabinet event create`, with folders as people save them."""

import shutil
import unicodedata

import pytest

from cabinet.cli.data import open_store
from cabinet.cli.main import main
from cabinet.photos.shelf import deck_names
from cabinet.store.db.state import Event
from cabinet.store.event_looks import LOGO, looks_folder
from cabinet.texts import Refusal
from tests.events.folders import EXAMPLE, event_folder, save_logo
from tests.photos.pictures import photo, save

PLAIN = 'title = "Žofia & Ján"\nlanguage = "sk"\ngames = ["maze"]\n\n[colours]\nheading = "#ffcc00"\n'


@pytest.fixture
def data(tmp_path):
    return tmp_path / "events-data"


@pytest.fixture
def create(data, capsys):
    """Runs the command. Returns the events that are then stored, and what it said on stderr."""

    def run(folder, *flags):
        code = main(["event", "create", str(folder), *flags, "--data", str(data)])
        said = capsys.readouterr().err
        assert code == (2 if said else 0)
        with open_store(data) as store:
            return store.events.all, said

    return run


def test_the_manuals_example_sets_all_that_it_says(create, tmp_path):
    (event,), _ = create(event_folder(tmp_path / "stand", EXAMPLE.read_bytes()))
    assert (event.name, event.title, event.games) == ("Harbour Expo", "Harbour Expo Challenge", ("matching", "maze"))
    assert (event.language, event.deck, event.fields, event.wait_seconds) == ("en", "4x4", ("E-mail", "Company"), 45)
    assert (event.colours[0], event.colours[3], event.consent[:11]) == ("#0b4f5c", "#ffc94d", "May we keep")


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("event.toml", PLAIN.replace("\n", "\r\n").encode("utf-8-sig")),
        ("Event.TOML", PLAIN.replace("title", "Title").replace("maze", "Maze").replace("colours", "Colors").encode()),
        ("event.toml.txt", unicodedata.normalize("NFD", PLAIN).replace('"sk"', '"sk-SK"').encode()),
    ],
    ids=("windows", "capitals", "notepad-and-mac"),
)
def test_a_file_is_read_as_people_save_it(create, tmp_path, name, content):
    (event_folder(tmp_path / "Svadba") / name).write_bytes(content)
    colours = ("", "", "", "#ffcc00")
    wanted = Event(1, "Svadba", "Žofia & Ján", games=("maze",), language="sk", colours=colours)
    assert create(tmp_path / "Svadba") == ((wanted,), "")


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("title = Expo", "Invalid value"),
        ('titel = "Expo"', "did you mean title?"),
        ('title = "婚礼"', "cannot draw 婚 (U+5A5A)"),
        (f'title = "{"x" * 61}"', "60"),
        ('games = ["pong"]', "use logic, matching, maze"),
        ("games = []", "at least one game"),
        ('language = "xx"', "use en, ro, sk"),
        ('fields = ["E-mail"]', "need a consent text"),
        ("wait_seconds = 5", "from 10 to 600"),
        ('deck = "9x9"', "4x4"),
        ('background = "hall.jpg"', "no picture called"),
        ('colours = { panel = "bluish" }', "must be a colour"),
    ],
)
def test_a_fault_names_its_line_and_makes_nothing(create, tmp_path, data, line, cause):
    events, said = create(event_folder(tmp_path / "Expo", f'# Ours\nthanks = "Bye"\n{line}\n', photos=1), "--start")
    assert "event.toml line 3: " in said
    assert cause in said
    assert (events, deck_names(data), list(looks_folder(data).iterdir())) == ((), [], [])


@pytest.mark.long
def test_a_zip_that_wraps_the_folder_brings_its_file_and_its_background_is_no_card(create, tmp_path, data):
    folder = event_folder(tmp_path / "Summer_party", 'background = "Hall.JPG"', photos=2)
    save(photo(7), folder / "hall.jpg")
    (event,), _ = create(shutil.make_archive(tmp_path / "download", "zip", tmp_path, folder.name))
    assert (event.name, event.games, event.pictures_used) == ("Summer party", ("matching",), ("Summer party",))
    assert len(list((data / "decks" / event.pictures).glob("*.jpg"))) == 2
    assert [path.name for path in (looks_folder(data) / event.look_folder).iterdir()] == ["background.png"]


@pytest.mark.long
def test_a_damaged_logo_makes_nothing(create, tmp_path, data):
    (event_folder(tmp_path / "Expo", photos=1) / "logo.png").write_bytes(b"\x89PNG\r\n\x1a\n cut")
    events, said = create(tmp_path / "Expo")
    assert (events, deck_names(data), "logo.png: " in said) == ((), [], True)


def test_a_long_folder_name_is_shortened_at_a_word_and_still_finds_its_event(create, tmp_path, data):
    name = "The Harbourmasters Winter Conference, Dinner and Extraordinary Dance"
    (event,), _ = create(event_folder(tmp_path / name, ""))
    assert event.name == "The Harbourmasters Winter Conference"
    assert event.title == "The Harbourmasters Winter Conference, Dinner and"
    assert main(["event", "export", name, str(tmp_path / "out"), "--data", str(data)]) == 0


def test_a_folder_name_that_cannot_be_drawn_needs_a_title(create, tmp_path):
    assert "U+1FA77" in create(event_folder(tmp_path / "Anna \U0001fa77 Peter", ""))[1]
    (event,), _ = create(event_folder(tmp_path / "Anna \U0001fa77 Peter", 'title = "Anna ♥ Peter"'))
    assert event.name == "Anna ♥ Peter"


def test_an_empty_folder_and_a_name_that_is_taken_are_refused(create, tmp_path):
    assert "no photos and no event.toml" in create(event_folder(tmp_path / "Expo"))[1]
    first, _ = create(event_folder(tmp_path / "Expo", ""))
    assert create(tmp_path / "Expo") == (first, "cabinet: An event needs a name that no other has.\n")


def test_an_event_that_the_store_refuses_at_the_last_leaves_no_file(cabinet):
    store = cabinet.store
    (store.folder / "decks" / "Expo").mkdir(parents=True)
    with pytest.raises(Refusal, match="at least one game"):
        store.wait_for(store.events.add, Event(name="Expo", pictures="Expo"), {LOGO: b"a picture"}, True)
    assert [*store.folder.glob("decks/*"), *store.folder.glob("events/*")] == []


@pytest.mark.parametrize("field", ["name", "title", "subtitle", "thanks", "consent"])
def test_the_store_refuses_new_words_that_cannot_be_drawn(cabinet, field):
    store = cabinet.store
    event = store.wait_for(store.events.create, "Expo")
    with pytest.raises(Refusal, match="1F389"):
        store.wait_for(store.events.edit, event._replace(**{field: "Party 🎉"}))


def test_a_stored_title_that_cannot_be_drawn_blocks_no_other_edit(cabinet):
    store, old = cabinet.store, Event(1, "婚礼", "婚礼", games=("maze",))
    store._writer.write(lambda transaction: transaction.set(events=(old,)))
    assert store.wait_for(store.events.edit, old._replace(thanks="Bye")).title == "婚礼"


def test_the_cabinets_name_is_refused_if_it_cannot_be_drawn(data, capsys):
    assert main(["settings", "set", "cabinet.name", "Quiz 🎉", "--data", str(data)]) == 2
    assert "U+1F389" in capsys.readouterr().err


@pytest.mark.long
def test_a_logo_alone_replaces_the_sky_and_the_owl_while_commands_start_and_end_the_event(cabinet, tmp_path):
    screen, where = cabinet.supervisor.screen, ["--data", str(cabinet.store.folder)]
    save_logo(event_folder(tmp_path / "Expo", 'language = "sk"') / "logo.png", (30, 200, 60))
    assert main(["event", "create", str(tmp_path / "Expo"), "--start", *where]) == 0
    cabinet.wait(70)
    red, green, blue = screen.look.background
    assert (screen.mascot, bool(screen.look.logo), screen.texts.language) == (False, True, "sk")
    assert green > max(red, blue)
    assert main(["event", "end", *where]) == 0
    cabinet.wait(70)
    assert (screen.mascot, screen.look.background, screen.texts.language) == (True, None, "en")
