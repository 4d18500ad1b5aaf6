"""Events by the menu alone, as an organiser with a stick and no keyboard runs them."""

import csv

import pytest

from cabinet.photos.shelf import deck_names
from tests.photos.pictures import album, everything_in
from tests.service.at_the_menu import messy_folder, record_play

WEDDING, GUEST = "Svadba Ľubice a Jána", "ĽUBOMÍR ŠŤUK"


def the_bar(store):
    boards = {board: store.scores.top(*board) for board in store.scores.boards()}
    values = {key: store.settings[key] for key in store.settings.own}
    return values, store.books.lifetime, store.books.period, store.ledger.credits, boards


def test_a_whole_event_leaves_the_bar_as_it_was(cabinet, operator, stick):
    store = cabinet.set(free_play=False, language="sk", venue__message="Kvíz o ôsmej").store
    cabinet.tap("coin", "coin", "coin")
    record_play(cabinet, "matching", 90, "EVA")
    before = the_bar(store)
    messy_folder(stick / WEDDING)

    operator.enter().point("events")
    cabinet.tap(*["a"] * 5)  # Events, New from photos, the folder, Start, Leave
    assert (cabinet.scene, store.events.running.title) == ("attract", WEDDING)
    assert len(cabinet.supervisor.screen.photos.faces) == 6

    cabinet.press("start")
    assert cabinet.scene == "intro"
    cabinet.press("start")
    cabinet.finish()
    cabinet.sign(GUEST)
    cabinet.wait_for("attract")

    operator.enter("events", "event.1", "freeze", "export_event").tap("a")
    assert store.events.running.frozen
    with next(stick.glob("event-svadba-lubice-a-jana_1/ranking.csv")).open(encoding="utf-8-sig") as sheet:
        places = [(place["event"], place["name"]) for place in csv.DictReader(sheet, delimiter=";")]
    assert places == [(WEDDING, GUEST)]

    operator.choose("wipe_event").agree().tap("a", "service")
    assert (cabinet.scene, store.events.all, deck_names(store.folder)) == ("attract", (), [])
    assert the_bar(store) == before
    assert cabinet.supervisor.screen.photos.faces == ()
    assert not any(GUEST.encode() in content for content in everything_in(store.folder).values())
    assert not cabinet.supervisor.screen.misfits


def test_a_coin_dropped_at_the_prize_giving_is_a_real_one(cabinet, operator):
    operator.enter("events", "new_event").key_in("Expo")
    operator.choose("start_event").tap("b", "service")
    record_play(cabinet, "matching", 90, "EVA")
    operator.enter("events", "event.1", "prizes").tap("coin")
    books = cabinet.store.books.lifetime
    assert (cabinet["credits"], books.cents, books.test_cents) == (1, 50, 0)


def test_an_event_is_made_without_a_stick_edited_started_and_ended(cabinet, operator):
    events = cabinet.store.events
    operator.enter("events", "new_event").key_in("Expo")
    operator.choose("event.thanks").key_in("Bye!")
    operator.choose("maze.enabled", "free_play").nudge("matching.deck")
    operator.choose("start_event").tap("b")
    event = events.running
    assert (event.title, event.thanks, event.games) == ("Expo", "Bye!", ("logic", "matching"))
    assert (event.free_play, event.deck) == (False, "2x2")
    operator.choose("end_event").agree()
    assert (events.running, len(events.all)) == (None, 1)


def test_a_title_follows_the_name_until_it_is_given_its_own(cabinet, operator):
    operator.enter("events", "new_event").tap("start")
    operator.choose("event.name").key_in("s")
    assert cabinet.store.events.all[0].title == "Events"
    operator.choose("event.title").key_in("!").choose("event.name").key_in("2")
    assert cabinet.store.events.all[0][1:3] == ("Events2", "Events!")


def test_an_event_keeps_one_game_and_its_row_says_so(cabinet, operator):
    operator.enter("events", "new_event").tap("start")
    operator.choose("logic.enabled", "matching.enabled", "maze.enabled")
    assert "An event needs at least one game." in operator.sees()
    assert "On ◀ Maze" in operator.sees()


def test_one_event_does_not_end_another_unasked(cabinet, operator):
    store = cabinet.store
    store.wait_for(store.events.start, store.wait_for(store.events.create, "Expo"))
    operator.enter("events", "new_event").tap("start", "a")
    assert store.events.running.name == "Expo"
    operator.agree()
    assert store.events.running.name == "Event"


def test_the_consent_fields_wait_and_language_are_set_in_the_menu(cabinet, operator):
    operator.enter("events", "new_event").tap("start")
    operator.nudge("language", "left").choose("guests")
    for row, typed in (("guest_consent", "May we?"), ("field.1", "Mail"), ("field.2", "Firm"), ("field.1", "\b" * 4)):
        operator.choose(row).cabinet.type_keys(f"{typed}\n")
    operator.nudge("guest_wait", times=2)
    (event,) = cabinet.store.events.all
    assert (event.language, event.consent, event.fields, event.wait_seconds) == ("sk", "May we?", ("Firm",), 15)


def test_a_long_folder_name_is_shortened_at_a_word_and_made_unique(cabinet, operator, stick):
    folder = album(stick / "2026_Summer_party_of_the_rowing_club_juniors", range(2)).name
    cabinet.store.wait_for(cabinet.store.events.create, "2026 summer party of the rowing club")
    operator.enter("events", "quick_event", folder, "edit_first")
    events = cabinet.store.events
    assert (events.all[1].name, events.running) == ("2026 Summer party of the rowing club 2", None)


def test_an_event_from_a_folder_never_replaces_a_deck_of_that_name(cabinet, operator, stick):
    album(stick / "Anna", range(2))
    operator.enter("decks", "import", "Anna")
    operator.enter("events", "quick_event", "Anna", "edit_first", "wipe_event").agree()
    assert deck_names(cabinet.store.folder) == ["Anna"]


def test_a_wipe_spares_a_deck_that_was_only_passed_over(cabinet, operator, stick):
    for folder in ("Anna", "Zoe"):
        album(stick / folder, range(2))
        operator.enter("decks", "import", folder)
    operator.enter("events", "new_event").tap("start")
    operator.choose("matching.pictures", "deck.Zoe", "wipe_event").agree()
    assert deck_names(cabinet.store.folder) == ["Anna"]


def test_missing_photos_are_counted_for_the_event_that_is_being_prepared(cabinet, operator, stick):
    album(stick / "Anna", range(3))
    operator.enter("events", "new_event").tap("start")
    operator.nudge("matching.deck", "left").choose("import", "Anna").point("missing")
    assert cabinet.store.events.all[0].deck in operator.sees()


@pytest.mark.parametrize("way", [("quick_event",), ("event.2", "import")])
def test_missing_photos_are_not_counted_for_another_event_that_is_running(cabinet, operator, stick, way):
    store = cabinet.store
    album(stick / "Anna", range(3))
    running = store.wait_for(store.events.create, "Expo")._replace(deck="2x2")
    store.wait_for(store.events.start, store.wait_for(store.events.edit, running))
    store.wait_for(store.events.create, "Wedding")
    assert "4x4" in operator.enter("events", *way, "Anna").point("missing").sees()


@pytest.mark.parametrize("name", ["Anna \U0001fa77 Peter", "Anna \U0001f469\u200d\U0001f373 Peter"])
def test_an_emoji_may_name_a_deck_but_not_an_event(cabinet, operator, stick, name):
    album(stick / name, range(2))
    operator.enter("events", "quick_event").tap("a")
    assert "The font cannot draw" in operator.sees()
    operator.enter("decks", "import").tap("a")
    assert (cabinet.store.events.all, deck_names(cabinet.store.folder)) == ((), [name])
