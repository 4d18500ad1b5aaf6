"""An owner with two cabinets: copying the prices, staff, a collection, the statements, and a dead card."""

import csv
import json
import zipfile

import pytest

from cabinet.cli.main import main
from tests.service.at_the_menu import Operator, record_play
from tests.service.tour import DAY_SECONDS
from tests.visitor import Visitor


@pytest.fixture
def statement(capsys):
    def of(cabinet, *flags):
        assert main(["statement", "--json", *flags, "--data", str(cabinet.store.folder)]) == 0
        return json.loads(capsys.readouterr().out)

    return of


def five_games_for_two_euros(cabinet):
    cabinet.tap(*["coin"] * 4)
    for game in ("matching", "maze", "maze", "maze", "maze"):
        record_play(cabinet, game, 10)


def test_an_owners_month_with_two_cabinets(tmp_path, stick, statement):
    with Visitor(tmp_path / "pub") as pub:
        pub.set(cabinet__name="Pub", free_play=False, bonus__credits=1, venue__share=30)
        owner, identity = Operator(pub), pub.store.identity
        owner.enter("stick", "save_settings").tap("service")
        for _ in range(3):
            five_games_for_two_euros(pub)
            pub.switched_on_at += 7 * DAY_SECONDS
        owner.enter("books", "close_period").agree().tap("left", "left", "down", "a")
        assert "-€1.00 Difference" in owner.sees()
        owner.choose("save_statement").tap("service")
        pub.set(venue__share=50)
        five_games_for_two_euros(pub)
        pub.tap("coin", "coin")
        owner.enter("stick", "backup")
        (backup,) = stick.glob("cabinet-backup-2026-06-2?-01.zip")
        june = statement(pub, "--month", "2026-06")
    assert (june["cents"], june["venue_cents"], june["games"]) == (900, 330, {"logic": 0, "matching": 180, "maze": 720})
    assert (june["counted_cents"], june["difference_cents"], june["bonus_credits"]) == (500, -100, 4)
    assert [day["cents"] for day in june["days"] if day["cents"]] == [200, 200, 200, 300]
    with (stick / "statement-pub-period-1-01.csv").open(encoding="utf-8-sig") as sheet:
        amounts = {row["item"]: row["amount"] for row in csv.DictReader(sheet) if row["cabinet_id"] == identity.id}
    assert [amounts[item] for item in ("takings", "venue", "difference", "matching")] == [
        "6.00",
        "1.80",
        "-1.00",
        "1.20",
    ]
    assert identity.id in (stick / "statement-pub-period-1-01.html").read_text(encoding="utf-8")
    with zipfile.ZipFile(backup) as archive:
        assert json.loads(archive.read("manifest.json"))["cabinet_id"] == identity.id

    with Visitor(tmp_path / "cafe") as cafe:
        owner, own_identity = Operator(cafe), cafe.store.identity
        owner.enter("stick", "load_settings", "settings-pub-01.toml", "use_settings")
        assert "Free play: On → Off" in owner.enter("books", "audit").point("audit.1").sees()
        owner.tap("service")
        five_games_for_two_euros(cafe)
        report = statement(cafe)
        assert (report["cabinet"], report["venue_cents"], report["games"]["matching"]) == (own_identity.name, 60, 40)
        assert owner.enter("stick", "restore", backup.name).cursor == "other_cabinet"
        seen = owner.choose("other_cabinet").sees()
        for words in ("Another cabinet's backup: Pub", "€2.00 → €9.00", "set aside: €2.00", "left out: €1.00"):
            assert words in seen
        assert cafe.store.books.lifetime.cents == 200
        owner.agree()
        assert (cafe.store.identity, cafe["credits"], cafe.store.books.lifetime.cents) == (own_identity, 0, 900)
        assert own_identity.id != identity.id

    with Visitor(tmp_path / "new card") as pub:
        owner = Operator(pub).enter("stick", "restore", backup.name)
        assert owner.cursor == "same_cabinet"
        owner.tap("a")
        owner.agree()
        assert (pub.store.identity, pub["credits"], statement(pub, "--month", "2026-06")) == (identity, 2, june)


def test_the_staff_pin_opens_only_credits_the_coin_log_and_the_volume(cabinet, operator):
    store = cabinet.store
    store.wait_for(store.pin.set, "1111")
    store.wait_for(store.pin.set_staff, "2222")
    operator.enter().key_in("2222")
    for row in ("coin_log", "volume", "service_credit"):
        operator.tap("down")
        assert operator.cursor == row
    operator.choose("service_credit").nudge("volume", "left").tap("coin")
    assert (cabinet["credits"], store.settings["volume"], store.books.period.cents) == (2, 60, 50)
    operator.tap("b")
    assert cabinet.scene == "attract"


def test_a_simulated_cabinets_first_name_comes_from_the_seed_and_its_id_does_not(tmp_path):
    with Visitor(tmp_path / "one") as one:
        first = one.store.identity
    with Visitor(tmp_path / "two") as two:
        assert (two.store.identity.name, two.store.identity.id == first.id) == (first.name, False)
