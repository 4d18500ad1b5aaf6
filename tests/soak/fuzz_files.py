"""The fuzz targets that read a file. Each yields an input, and the case that reads it; False from one is "no use"."""

import argparse
import io
import json
import re
import zlib
from contextlib import closing, redirect_stdout
from functools import partial
from unittest.mock import patch

from pygame import Rect, Surface

from cabinet.asset_files import asset_folders, asset_path, read_text
from cabinet.cli import simulate
from cabinet.games.contract import FACTS, STICKS, SWIPES, Inputs
from cabinet.games.maze import maze_file, maze_sets
from cabinet.photos.importer import import_deck
from cabinet.photos.loader import load_photos
from cabinet.photos.shelf import INDEX_FILE, deck_folder
from cabinet.replay.file import read_replay
from cabinet.replay.match import Match
from cabinet.replay.player import ReplayPlayer
from cabinet.texts import Texts
from cabinet.tools.simulator import Simulator
from cabinet.ui import sprites as sprite_sheets
from cabinet.ui.screen import Screen
from hardware.simulated_rig import SimulatedRig
from hardware.wiring.file import load_wiring, no_wiring
from hardware.wiring.model import AcceptorKind
from tests.installed import GAMES
from tests.photos.pictures import album
from tests.soak.hands import mashing
from tests.soak.mutations import spoilt, with_odd_value

SCRIPT = b"""# a visit
press coin
press start
press right
hold start
wait 3
release start
press start
wait 40
press a
status
shot play.png
tap 160 120
look
press start2
press service
"""


def _screen():
    return Screen(Surface((320, 240)), Texts())


def wiring(chance, folder):
    example = asset_path("profiles", "example.toml").read_bytes()
    lines = [line for line in example.splitlines() if line and not line.startswith(b"##")]

    def case():
        read = load_wiring(folder / "wiring.toml", asset_path("profiles"))
        if chance.random() < 0.2:
            with closing(SimulatedRig(read, (320, 240), lambda: 0)) as rig:
                rig.controls.read(0)
                rig.acceptor.poll(0)

    while True:
        share = chance.choice((0.1, 0.5, 1))
        data = b"\n".join(line.removeprefix(b"# ") for line in lines if line[:1] != b"#" or chance.random() < share)
        data = data.replace(b'"switch"', b'"%s"' % chance.choice(list(AcceptorKind)).encode())
        data = data.replace(b'"default"', chance.choice((b'"default"', b"picade", b"ipac", b"retrogame")))
        (folder / "wiring.toml").write_bytes(data := spoilt(chance, data))
        yield data, case


def mazes(chance, folder):
    good, game, screen = (
        [path.read_bytes() for path in sorted(maze_sets.BUILT_IN_FOLDER.iterdir())],
        GAMES["maze"],
        _screen(),
    )

    def case():
        plan = maze_file.read_maze(folder / "maze.txt")
        if plan in known:
            return
        known.add(plan)
        with patch.object(maze_sets.MazeSet, "plan_for", lambda self, level: plan):
            options = {**game.defaults(), **FACTS, STICKS: 2, "maze.rules": chance.choice(("house", "arcade"))}
            options["maze.mode"] = chance.choice(game.modes).id
            match = Match(game, options, screen).begin(chance.getrandbits(32), by_bot=True)
            for _ in range(600):
                match.step(Inputs())
            if chance.random() < 0.1:  # the walls of every maze that is drawn stay in memory
                match.draw()

    known = set()
    while True:
        data = chance.choice(good)
        data = _with_tiles_swapped(chance, data) if chance.random() < 0.4 else spoilt(chance, data)
        (folder / "maze.txt").write_bytes(data)
        yield data, case


def _with_tiles_swapped(chance, data):
    """That keeps the count of dots, so the deeper checks are reached."""
    tiles = bytearray(data)
    places = [at for row in re.finditer(rb"(?m)^[#T].{27}$", data) for at in range(*row.span())]
    for _ in range(chance.randint(1, 3)):
        one, other = chance.sample(places, 2)
        tiles[one], tiles[other] = tiles[other], tiles[one]
    return bytes(tiles)


def sprites(chance, folder):
    good = [
        path.read_bytes()
        for path in sorted(path for folder in asset_folders("sprites") for path in folder.glob("*.txt"))
    ]

    def case():
        sheet = sprite_sheets.parse_sheet(read_text(folder / "sprites/sheet.txt", "sheet.txt"), "sheet.txt")
        with patch.object(sprite_sheets, "sheet", lambda name: sheet):
            for name, art in sheet.items():
                assert sprite_sheets.sprite.__wrapped__("sheet", name).size == art.size

    (folder / "sprites").mkdir()
    while True:
        (folder / "sprites/sheet.txt").write_bytes(data := spoilt(chance, chance.choice(good)))
        yield data, case


def replays(chance, folder):
    good = [recorded for game in GAMES.values() for mode in game.modes for recorded in _recordings(game, mode, chance)]
    with closing(SimulatedRig(no_wiring(), (320, 240), lambda: 0)) as rig:
        while True:
            first, facts, runs, _ = chance.choice(good).split(b"\n")
            if chance.random() < 0.7:
                body = json.dumps(with_odd_value(chance, json.loads(facts))).encode() + b"\n" + runs
            else:
                body = spoilt(chance, facts + b"\n" + runs)
            data = b"%s %08x\n%s\n" % (first[:-9], zlib.crc32(body.strip()), body)
            data = spoilt(chance, data) if chance.random() < 0.1 else data
            yield data, partial(_watch, data, rig)


def _recordings(game, mode, chance):
    """Yield a replay with both sides' inputs and touches in it, and crash reports made of that."""
    match = Match(game, {**game.defaults(), **FACTS, STICKS: 2, f"{game.id}.mode": mode.id}, _screen()).begin(7)
    inputs = mashing(chance)
    for _ in range(300):
        touched = chance.choice([*match.targets(), *SWIPES]) if chance.random() < 0.1 else None
        match.step(Inputs(*next(inputs), touched))
    yield match.replay().to_bytes()
    match.draw_preview(Rect(10, 10, 100, 100))
    for part in ("play", "draw", "draw_preview", "draw_lesson", "draw_poster", "targets", "turn", "step_finale"):
        yield match.fault(part, ValueError("a bug")).report.to_bytes()


def _watch(data, rig):
    player = ReplayPlayer(read_replay(data, GAMES), rig, lambda: 0)
    for _ in range(400):
        if not (player.over or player.finished):
            player.tick()
    player.frame(0)
    if player.fault and not player.replay.crash:
        raise player.fault


def scripts(chance, folder):
    def case():
        simulate.add_arguments(parser := argparse.ArgumentParser())
        parser.set_defaults(data=folder / "data", data_given=True, config_given=False)
        arguments = parser.parse_args([str(folder / "script"), "--size=320x240"])
        with redirect_stdout(io.StringIO()) as said, confined, shortened:
            simulate.run(arguments)
        assert all(json.loads(line)["scene"] for line in said.getvalue().splitlines())

    # A script may write anywhere and wait for a day, and is right to. Here it gets this folder and a second.
    save_shot, wait = simulate._save_shot, Simulator.wait
    confined = patch.object(simulate, "_save_shot", lambda path, on: save_shot(folder / f"shot-{path.name}", on))
    shortened = patch.object(Simulator, "wait", lambda cabinet, ticks: wait(cabinet, min(ticks, 60)))
    while True:
        data = b"\n".join(spoilt(chance, SCRIPT).split(b"\n")[:40])
        (folder / "script").write_bytes(data)
        yield data, case


def deck_indexes(chance, folder):
    import_deck(folder, album(folder / "photos", range(2)), "party")
    index = deck_folder(folder, "party") / INDEX_FILE
    good = index.read_bytes()
    while True:
        odd = json.dumps(with_odd_value(chance, json.loads(good))).encode()
        index.write_bytes(data := chance.choice((odd, spoilt(chance, good))))
        yield data, lambda: bool(load_photos(folder, "party").faces)
