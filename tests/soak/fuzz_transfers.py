"""The fuzz targets for what people bring on a USB drive: packs, settings files, events and the network's file."""

import io
import shutil
import zipfile
from contextlib import redirect_stderr
from functools import partial

from cabinet.errors import BadInput
from cabinet.events.folder import EventImport
from cabinet.packs.in_use import offered_choices, packs_in_use, use_packs
from cabinet.packs.shelf import add_pack
from cabinet.store.network_file import read_network_file
from cabinet.store.network_settings import NetworkSettings
from cabinet.store.settings_file import read_settings, write_settings
from tests.installed import GAMES
from tests.packs.making import CZECH, EXAMPLE, folder_of, tree, zip_of
from tests.scenes.staging import begin, end_game
from tests.soak.mutations import spoilt
from tests.visitor import Visitor

EVENT = """name = "Wedding"
title = "Ana & Bob"
subtitle = "Find the pairs"
thanks = "Thank you for coming"
consent = "May we write to you?"
fields = ["E-mail", "Table"]
language = "sk"
games = ["matching", "maze"]
deck = "3x2"
free_play = true
wait_seconds = 20

[colours]
"""
NETWORK = b"""mode = "wifi"
country = "SK"
[wifi]
name = "The Anchor"
password = "a long password"
[hotspot]
name = "Owl"
password = "another password"
[broker]
url = "mqtts://owl@127.0.0.1:8883"
password = "a third"
"""


def packs(chance, folder):
    # Without the pictures, each of which costs a process. The photos' own tests spoil those.
    good = {name: data for name, data in tree(EXAMPLE).items() if not name.endswith(".png")}
    good["texts/cs.toml"] = CZECH.encode()
    while True:
        name = chance.choice([*good, "pack.toml", "texts/en.toml"])
        members = good | {name: spoilt(chance, good[name])}
        shutil.rmtree(folder / "pack", ignore_errors=True)
        if chance.random() < 0.8:
            yield members[name], partial(_add_pack, folder / "data", folder_of(folder / "pack", members))
        else:
            archive = zip_of(folder / "pack.zip", {zipfile.ZipInfo(name): data for name, data in good.items()})
            archive.write_bytes(data := spoilt(chance, archive.read_bytes()))
            yield data, partial(_add_pack, folder / "data", archive)


def _add_pack(data, source):
    """One that is refused leaves nothing behind. One that is taken is still sound at the next start, and plays."""
    shutil.rmtree(data, ignore_errors=True)
    use_packs(data, [])
    try:
        add_pack(data, source, GAMES)
    except BadInput:
        assert not tree(data)
        raise
    with Visitor(data, size=(320, 240)) as cabinet:
        [pack], settings = packs_in_use(), cabinet.store.settings
        assert not pack.fault, pack.fault
        options = [option for group in settings.groups for option in group.options]
        cabinet.set(**{option.key: value for option, value in offered_choices(pack, options)})
        _look_around(cabinet)
    use_packs(data, [])


def settings_files(chance, folder):
    with Visitor(folder / "data", size=(320, 240)) as cabinet:
        store, file = cabinet.store, folder / "settings.toml"
        write_settings(store.settings, store.identity, file)
        good = file.read_bytes()

        def case():
            values = read_settings(store.settings, file)
            store.wait_for(store.settings.reset)
            before = dict(store.settings.own)
            store.wait_for(store.settings.set_many, values)
            assert dict(store.settings.own) == before | values
            if before | values != before:
                _look_around(cabinet)

        while True:
            file.write_bytes(data := spoilt(chance, good))
            yield data, case


def event_files(chance, folder):
    good = EVENT.encode() + (EXAMPLE / "pack.toml").read_bytes().partition(b"[colours]")[2]
    (folder / "party").mkdir()
    with Visitor(folder / "data", size=(320, 240)) as cabinet:
        store = cabinet.store

        def case():
            prepared = EventImport(store, folder / "party").run()
            event = store.wait_for(store.events.add, prepared.event, prepared.look_pictures, True)
            try:
                _look_around(cabinet)
            finally:
                store.wait_for(store.events.wipe, event)

        while True:
            (folder / "party" / "event.toml").write_bytes(data := spoilt(chance, good))
            yield data, case


def network_files(chance, folder):
    def case():
        read_network_file(folder / "network.toml", NetworkSettings())

    while True:
        (folder / "network.toml").write_bytes(data := spoilt(chance, NETWORK))
        yield data, case


def _look_around(cabinet):
    """Draw the title, each game that is on, its ending, the screen after that, and the menu."""
    with redirect_stderr(io.StringIO()):
        cabinet.wait(30)
        cabinet.status()
        for game in cabinet.set(free_play=True).supervisor.context.games():
            cabinet.store.wait_for(cabinet.store.ledger.add_service_credits, 18)
            begin(cabinet, game.id)
            cabinet.status()
            end_game(cabinet)
        for control in ("start", "start", "service", "service"):
            cabinet.wait(200)
            cabinet.status()
            cabinet.press(control)
    assert not (cabinet.store.folder / "crashes").exists(), "a game raised"
