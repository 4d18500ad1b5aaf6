import errno
import shutil

import pytest

from cabinet.photos.shelf import deck_names
from cabinet.store.backup import auto_backups
from cabinet.texts import Refusal
from tests.store.visit import contents, shelve_deck


def start_wedding(bar):
    shelve_deck(bar.folder, "ZUZKADECK", b"ZUZKAPHOTO")
    event = bar.do(bar.events.create, "ZUZKA a Ján")
    changes = {"subtitle": "ZUZKA 2026", "thanks": "Ďakujeme!", "games": ("matching",), "deck": "6x4"}
    event = bar.do(bar.events.edit, event._replace(pictures="ZUZKADECK", **changes))
    bar.do(bar.events.start, event)
    return event


def traces(bar):
    return [name for name, content in contents(bar.folder).items() if b"ZUZKA" in content or "ZUZKA" in name]


def test_a_running_event_lies_over_the_bars_settings_across_a_restart(bar):
    bar.set({"free_play": False})
    start_wedding(bar)
    bar.power_cut()
    keys = ("event.title", "event.thanks", "matching.subtitle", "matching.deck", "matching.pictures", "free_play")
    assert [bar.settings[key] for key in keys] == ["ZUZKA a Ján", "Ďakujeme!", "ZUZKA 2026", "6x4", "ZUZKADECK", True]
    assert (bar.settings.games_on, bar.settings.own["free_play"]) == (("matching",), False)


def test_ending_an_event_brings_back_the_bars_settings_books_and_scores(bar):
    def the_bar():
        in_force = {key: bar.settings[key] for key in (*bar.settings.own, "event.title")}
        return in_force, bar.books.lifetime, bar.books.last_seven_days, bar.names(), bar.ledger.credits

    bar.set({"free_play": False, "matching.subtitle": "Happy hour"})
    bar.coin(100)
    bar.play(10, "BAR")
    before = the_bar()
    start_wedding(bar)
    assert bar.names() == []
    bar.play(99, "ZUZKA NOVÁKOVÁ")
    assert (bar.names(), bar.events.running.plays) == (["ZUZKA NOVÁKO"], 1)
    bar.do(bar.scores.reset_all)
    bar.do(bar.events.end)
    assert the_bar() == before


def test_real_coins_at_an_event_count_in_the_takings(bar):
    bar.do(bar.events.edit, start_wedding(bar)._replace(free_play=False))
    bar.coin()
    bar.play(10)
    assert (bar.books.period.cents, bar.books.period.spent_cents, bar.books.period.plays) == (50, 50, 0)


def test_a_frozen_board_takes_no_new_entries(bar):
    event = start_wedding(bar)
    bar.play(10, "FIRST")
    bar.do(bar.events.freeze, event, True)
    bar.do(bar.events.edit, event._replace(title="Prizes"))
    assert not bar.play(99, replay=b"late").ranks
    bar.do(bar.events.freeze, event, False)
    assert (bar.names(), bar.scores.champion("matching", "4x4")) == (["FIRST"], None)
    assert bar.play(5).ranks


def test_wiping_leaves_no_byte_of_the_event_anywhere(bar):
    bar.play(10, "BAR", replay=b"the bar's")
    event = start_wedding(bar)
    for points in range(1, 90):
        bar.play(points, f"ZUZKA {points}", replay=b"ZUZKA" * points)
    bar.do(bar.keep_crash_report, b"ZUZKA 2026")
    bar.restart()
    bar.play(500, "ZUZKA LAST", replay=b"ZUZKA")
    assert {name.split("/")[0] for name in traces(bar)} >= {"backups", "cabinet.db-wal", "decks", "replays", "crashes"}
    assert bar.do(bar.events.wipe, event) == ()
    assert traces(bar) == []
    assert (bar.events.all, bar.names(), len(auto_backups.newest_first(bar.folder))) == ((), ["BAR"], 1)
    assert bar.scores.champion("matching", "4x4").replay == b"the bar's"


def test_a_wipe_cut_short_is_finished_after_the_next_start(bar):
    event = start_wedding(bar)
    bar.play(10, "ZUZKA")
    bar.restart()
    bar.events.wipe(event)
    bar.pull_the_plug()
    assert traces(bar)
    bar.open()
    bar.wait(1)
    assert traces(bar) == []


def test_photos_that_will_not_go_keep_no_name_from_being_wiped_and_are_tried_again(bar, monkeypatch):
    def not_permitted(*_):
        raise PermissionError(errno.EACCES, "Permission denied")

    event = start_wedding(bar)
    bar.play(10, "GUEST NAME")
    bar.restart()
    with monkeypatch.context() as patch, pytest.raises(Refusal, match="decks"):
        patch.setattr(shutil, "rmtree", not_permitted)
        bar.do(bar.events.wipe, event)
    assert not any(b"GUEST NAME" in content for content in contents(bar.folder).values())
    bar.wait(121)
    assert traces(bar) == []


def test_wiping_removes_decks_the_event_once_had_but_not_the_bars_own(bar):
    event = start_wedding(bar)
    shelve_deck(bar.folder, "beer")
    bar.set({"matching.pictures": "beer"})
    bar.do(bar.events.edit, event._replace(pictures="beer"))
    assert bar.do(bar.events.wipe, event) == ("beer",)
    assert deck_names(bar.folder) == ["beer"]


@pytest.mark.parametrize(
    ("change", "key"),
    [
        ({"name": " "}, "event_name"),
        ({"name": "EXPO"}, "event_name"),
        ({"games": ("pinball",)}, "event_games"),
        ({"deck": "9x9"}, "event_deck"),
        ({"pictures": "../x"}, "no_such_deck"),
        ({"title": "x" * 61}, "event_text"),
        ({"id": 99}, "no_such_event"),
    ],
)
def test_a_bad_profile_is_refused_and_changes_nothing(bar, change, key):
    events = bar.do(bar.events.create, "Expo"), bar.do(bar.events.create, "Party")
    with pytest.raises(Refusal) as refusal:
        bar.do(bar.events.edit, events[1]._replace(**change))
    assert (refusal.value.key, bar.events.all) == (f"store.{key}", events)


def test_an_event_made_during_another_starts_from_the_bars_games(bar):
    bar.set({"logic.enabled": False})
    start_wedding(bar)
    assert set(bar.do(bar.events.create, "Expo").games) == {"matching", "maze"}
