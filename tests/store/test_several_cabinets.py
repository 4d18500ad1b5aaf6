"""Identities, settings files, the audit of prices and the staff PIN."""

import json
from functools import partial

import pytest

from cabinet.errors import BadInput
from cabinet.store.backup.auto_backups import undo_copies
from cabinet.store.pin import Role
from tests.store.visit import Bar


def price_lines(bar):
    return [line.reason for line in reversed(bar.do(bar.books.audit)) if ">" in line.reason]


def test_the_name_and_id_outlast_a_reset_and_a_lost_database(bar):
    bar.set({"cabinet.name": "Pub"})
    identity = bar.identity
    bar.do(bar.settings.reset)
    bar.pull_the_plug()
    for file in bar.folder.glob("cabinet.db*"):
        if file.suffix != ".journal":
            file.unlink()
    bar.open()
    assert bar.identity == identity


def test_a_used_card_takes_a_backups_identity_and_credits_only_when_told(bar, backup, tmp_path):
    bar.start()
    bar.do(bar.back_up, backup)
    with Bar(tmp_path / "card") as card:
        card.coin(20)
        own = card.identity
        for _ in range(2):
            card.do(card.restore, backup)
            assert (card.identity, card.ledger.held_cents, card.books.lifetime.refunds) == (own, 0, 0)
        card.do(partial(card.restore, same_cabinet=True), backup)
        assert (card.identity, card.ledger.held_cents) == (bar.identity, 100)
        card.do(card.restore, undo_copies(card.folder)[2])
        assert (card.identity, card.ledger.held_cents) == (own, 20)


def test_a_second_cabinet_can_be_set_up_from_a_backup_without_becoming_the_first(bar, backup, command, tmp_path):
    said = command("restore", backup, "--no-same-cabinet", data=tmp_path / "second")
    assert f"Another cabinet's backup: {bar.identity.name}" in said
    with Bar(tmp_path / "second") as second:
        assert (second.identity.id == bar.identity.id, second.ledger.credits, second.names()) == (False, 0, ["ANA"])


def test_every_way_of_changing_a_price_is_audited(bar, command, tmp_path):
    bar.set({"free_play": False, "volume": 10, "credit.cents": 50})
    command("settings", "set", "maze.credits", 2)
    (tmp_path / "prices.toml").write_text("credit.cents = 20")
    command("settings", "import", tmp_path / "prices.toml")
    bar.do(bar.events.start, bar.do(bar.events.create, "Party"))
    bar.do(bar.events.end)
    bar.do(bar.settings.reset)
    assert price_lines(bar) == [
        *("free_play: true > false", "maze.credits: 1 > 2", "credit.cents: 50 > 20"),
        *("free_play: false > true", "free_play: true > false"),
        *("maze.credits: 2 > 1", "free_play: false > true", "credit.cents: 20 > 50"),
    ]


def test_settings_are_copied_without_what_belongs_to_one_cabinet(bar, command, tmp_path):
    message = 'Kvíz "dnes" \\ 🎉'
    bar.set({"cabinet.name": "Watermill", "rotation": 90, "credit.cents": 20, "venue.message": message})
    bar.do(bar.pin.set, "1234")
    file, other = tmp_path / "copy.toml", tmp_path / "other"
    command("settings", "export", file)
    assert "Watermill" not in file.read_text(encoding="utf-8")
    command("settings", "import", file, data=other)
    ours, theirs = (json.loads(command("settings", "--json", data=data)) for data in (bar.folder, other))
    assert {key for key in ours if ours[key] != theirs[key]} == {"cabinet.name", "rotation", "service.pin"}
    assert "own data" in command("settings", "export", bar.file, refused=True)


def test_a_settings_file_is_read_as_people_save_it(command, tmp_path):
    text = '\ufeffVolume = "30"\r\n"coin.cents" = 20\r\ncurrency = "gbp"\r\n\r\n[Credit]\r\ncents = 100 # dear\r\n'
    (tmp_path / "a.toml").write_bytes(text.encode())
    changes = json.loads(command("settings", "import", tmp_path / "a.toml", "--json"))
    assert changes == {"volume": 30, "coin.cents": 20, "currency": "GBP", "credit.cents": 100}


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("credit.cents = 0.50", "a whole number"),
        ("credit.cent = 5", "did you mean credit.cents"),
        ("free_play = nope", "Invalid value"),
        ('"Coin.cents" = 10', "set twice"),
        ('service.pin = "1234"', "not copied"),
        ('matching.pictures = "Svadba"', "one of builtin"),
        ("maze.enabled = false", "at least one game"),
    ],
)
def test_a_fault_in_a_settings_file_names_its_line_and_changes_nothing(command, tmp_path, line, cause):
    (tmp_path / "a.toml").write_text(
        f"coin.cents = 20\nlogic.enabled = false\nmatching.enabled = false\n{line}\nvolume = 0"
    )
    said = command("settings", "import", tmp_path / "a.toml", refused=True)
    assert ("a.toml line 4: " in said, cause in said) == (True, True)
    assert command("settings", "get", "coin.cents") == "50\n"


def test_the_staff_pin_is_not_the_owners_and_does_not_clear_wrong_tries(bar):
    with pytest.raises(BadInput, match="first"):
        bar.pin.set_staff("2222")
    bar.do(bar.pin.set, "1111")
    bar.do(bar.pin.set_staff, "2222")
    assert not bar.answer(bar.pin.check, "2222")
    tries = ("0000", "2222", "0001", "2222", "0002")
    assert [bar.answer(bar.pin.identify, digits) for digits in tries] == [None, Role.STAFF, None, Role.STAFF, None]
    assert bar.pin.wait_seconds == 5
    bar.do(bar.pin.set, "")
    bar.do(bar.pin.set, "3333")
    assert not bar.pin.staff_is_set
