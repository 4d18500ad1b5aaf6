"""The log of coins and refusals: what it keeps, how far it grows and how often it writes."""

import pytest

from cabinet.store import coin_log
from cabinet.store.coin_log import CREDITED, REFUSED_ALERT, LineKind
from cabinet.store.store import Store
from hardware.ports import NS_PER_SECOND, RefusalKind
from tests.installed import GAMES

NOON = 1_780_315_200
HOUR = 3600


class Till:
    """A store with a clock that the test moves."""

    def __init__(self, folder):
        self.seconds = 0
        self.store = Store(folder, GAMES, threaded=False, wall_clock=lambda: NOON + self.seconds)
        self.ledger, self.log = self.store.ledger, self.store.ledger.coin_log

    def wait(self, seconds):
        self.seconds += seconds
        self.log.step(self.seconds * NS_PER_SECOND)
        self.store.settle()

    def refuse(self, kind=LineKind.SHORT, width_us=500, times=1):
        for _ in range(times):
            self.log.add_refusal(kind, width_us, self.seconds * NS_PER_SECOND)

    def lines(self):
        return self.store.wait_for(self.log.read)

    def alerts(self):
        return [alert.key for alert in self.store.alerts.stored()]


@pytest.fixture
def till(tmp_path):
    till = Till(tmp_path)
    with till.store:
        yield till


def test_every_refusal_that_an_acceptor_reports_has_a_kind_of_line():
    assert set(RefusalKind) == set(LineKind) - set(CREDITED)


def test_a_coins_pulses_are_one_line_and_its_refused_ones_another(till):
    for pieces, width_us in ((1, 11_900), (0, 11_700), (0, 11_800)):
        till.ledger.insert(10, pieces)
        till.refuse(width_us=width_us)
    till.wait(60)
    till.ledger.insert(50, test=True)
    assert till.lines() == [
        (NOON + 60, NOON + 60, "test_coin", 50, 1, 0, 0),
        (NOON, NOON, "short", 0, 3, 11_700, 11_900),
        (NOON, NOON, "coin", 30, 3, 0, 0),
    ]


def test_a_refusal_is_on_the_disk_two_seconds_later(till, tmp_path):
    till.refuse()
    till.wait(2)
    with Store(tmp_path, GAMES, threaded=False, live=False) as beside:
        assert [line.kind for line in beside.wait_for(beside.ledger.coin_log.read)] == ["short"]


def test_a_day_of_noise_is_counted_in_full_with_few_writes(till):
    for _ in range(24 * HOUR // 20):
        till.refuse()
        till.wait(20)
    assert till.store._writer.snapshot.state.changes <= coin_log.MAX_QUICK_WRITES + 24 + 1
    assert sum(line.pulses for line in till.lines()) == 24 * HOUR // 20


def test_the_log_is_bounded_and_noise_never_pushes_a_coin_out(till, monkeypatch):
    monkeypatch.setattr(coin_log, "MAX_COIN_LINES", 4)
    monkeypatch.setattr(coin_log, "MAX_REFUSAL_LINES", 3)
    for cents in range(1, 8):
        till.ledger.insert(cents)
    for _ in range(9):
        till.refuse()
        till.wait(60)
    monkeypatch.undo()
    assert [line.cents for line in till.lines()] == [0, 0, 0, 7, 6, 5, 4]


def test_five_refusals_are_an_alert_and_a_dismissed_one_needs_five_more(till):
    for _ in range(2):
        till.refuse(times=4)
        till.wait(2)
        assert till.alerts() == []
        till.refuse()
        till.wait(2)
        assert till.alerts() == [REFUSED_ALERT]
        till.store.alerts.dismiss(REFUSED_ALERT)
        till.wait(1)


def test_rare_spikes_and_coins_that_were_given_back_are_no_alert(till):
    till.refuse(LineKind.RETURNED, times=20)
    for _ in range(10):
        till.refuse()
        till.wait(4 * HOUR)
    assert till.alerts() == []
