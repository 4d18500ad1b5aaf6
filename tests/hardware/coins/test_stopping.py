"""A stop in the middle of a note, with the real door, cashier and store."""

import re
from pathlib import Path

from cabinet.app.cashier import Cashier
from cabinet.store.store import Store
from hardware.coins.door import MAX_DRAIN_NS
from hardware.ports import NS_PER_SECOND
from tests.hardware.coins.test_pulsed import PULSE, train
from tests.installed import GAMES


def test_each_pulse_of_a_note_is_stored_as_it_comes_and_the_watchdog_is_fed(build, tmp_path):
    bench, stored_cents = build(PULSE), []
    with Store(tmp_path, GAMES, threaded=False) as store:

        def feed_watchdog():
            store.settle()
            stored_cents.append(store.books.lifetime.cents)

        cashier = Cashier(bench.door, bench.outputs, store, lambda cents, test: None)
        cashier.collect(bench.now_ns, testing=False)
        bench.signal(*train(20, 50, 350), 100, 5)
        cashier.close(False, feed_watchdog)
        assert sorted(set(stored_cents)) == list(range(0, 201, 10))
    with Store(tmp_path, GAMES, threaded=False) as store:
        assert store.wait_for(store.ledger.coin_log.read)[0].kind == "short"


def test_systemd_allows_a_stop_more_time_than_the_longest_note_takes():
    unit = (Path(__file__).parents[3] / "systemd/files/cabinet.service").read_text()
    assert int(re.search(r"(?m)^TimeoutStopSec=(\d+)$", unit)[1]) >= MAX_DRAIN_NS // NS_PER_SECOND + 15
