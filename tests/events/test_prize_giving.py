from collections import Counter

import pytest

from cabinet.service.pages.prize_acts import LONG_ROLL, RUNNER_UP_TICKS
from cabinet.service.pages.prize_giving import LINGER_TICKS, PrizeGiving
from cabinet.store.db.state import Event
from tests.scenes.signing import start_event, store_score
from tests.service.at_the_menu import Operator

NAMES = ("ANNA", "BORIS", "CLARA", "DANI", "EMIL")
A_REVEAL_TICKS = LONG_ROLL[-1] + LINGER_TICKS


@pytest.fixture
def host(cabinet):
    start_event(cabinet.store)
    for place, name in enumerate(NAMES):
        store_score(cabinet.store, 900 - place, name)
    host = Operator(cabinet).enter("events", "event.1", "prizes")
    cabinet.wait(LINGER_TICKS)
    return host


def shown(host):
    return [name for name in NAMES if name in host.sees()]


def test_the_places_are_revealed_one_by_one_from_last_to_first(host):
    assert shown(host) == []
    host.tap("a", "a")
    assert shown(host) == ["EMIL"]
    host.cabinet.wait(3 * RUNNER_UP_TICKS)
    assert shown(host) == ["DANI", "EMIL"]
    for podium in (["CLARA"], ["BORIS", "CLARA"], ["ANNA", "BORIS", "CLARA"]):
        host.tap("a")
        host.cabinet.wait(A_REVEAL_TICKS)
        assert shown(host) == podium
    host.tap("a")
    assert host.cursor == "raffle"


@pytest.mark.long
def test_a_finger_draws_everyone_once_and_leaving_forgets_no_winner(host):
    cabinet = host.cabinet
    for drawn in range(len(NAMES)):
        if drawn in (0, 2):
            host.tap("b")
            host.enter("events", "event.1", "prizes").tap("left")
            cabinet.wait(LINGER_TICKS)
        cabinet.touch("stage")
        cabinet.wait(A_REVEAL_TICKS)
        assert cabinet.store.events.running.raffle_winners[drawn] in cabinet.look()["texts"]
    assert sorted(cabinet.store.events.running.raffle_winners) == list(NAMES)
    assert "Everyone has won." in host.sees()
    cabinet.touch("back")
    assert cabinet.scene == "attract"


def test_every_name_has_the_same_chance_however_often_it_is_listed(cabinet, monkeypatch):
    events, wins = cabinet.store.events, Counter()
    monkeypatch.setattr(events, "_update", lambda event, edit, *_: wins.update(edit(None, event).raffle_winners))
    for seed in range(3000):
        events.draw_raffle(Event(), ["ANNA"] * 9 + ["BORIS", "CLARA"], seed, print)
    assert len(wins) == 3
    assert all(900 < count < 1100 for count in wins.values())


@pytest.mark.parametrize("pin", ["", "1234"])
@pytest.mark.parametrize("way", ["b", "service", "time-out"])
def test_no_way_out_puts_a_guest_in_the_menu(host, way, pin):
    cabinet = host.cabinet
    cabinet.store.wait_for(cabinet.store.pin.set, pin)
    if way == "time-out":
        cabinet.supervisor.scene.idle_ticks = PrizeGiving.patience_ticks
        cabinet.wait(2)
    else:
        host.tap(way)
    if pin and way != "time-out":
        assert [page.title for page in host.menu.pages] == ["enter_pin"]
        host.key_in("9999").tap("b")
    assert cabinet.scene == "attract"


def test_the_pin_leads_back_to_the_events_page(host):
    host.store.wait_for(host.store.pin.set, "1234")
    host.tap("b")
    assert host.key_in("1234").cursor == "prizes"
