"""`cabinet replay FILE`: watch a kept game, or make a crash happen again."""

import argparse
import math
import time
import traceback
from contextlib import closing
from pathlib import Path

from cabinet.app.game_loader import load_catalogue
from cabinet.asset_files import asset_folders, asset_path
from cabinet.cli.running import StopSignals, add_display_arguments, run_show
from cabinet.errors import BadInput
from cabinet.packs.in_use import load_packs
from cabinet.replay.file import MAX_BYTES, read_replay
from cabinet.replay.player import ReplayPlayer
from cabinet.settings import SCREEN, SOUND
from cabinet.store.peek import peek_settings
from hardware.rig import open_rig
from hardware.wiring.file import load_wiring, no_wiring


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", type=Path, metavar="FILE", help="from replays/ or crashes/ in the data folder")
    add_display_arguments(parser)


def run(args: argparse.Namespace) -> int:
    with args.file.open("rb") as file:
        data = file.read(MAX_BYTES + 1)
    games = load_catalogue()
    load_packs(args.data, games)
    try:
        replay = read_replay(data, games)
    except BadInput as fault:
        raise BadInput(f"{args.file}: {fault}") from None
    wiring = no_wiring(load_wiring(args.config, asset_path("profiles")).display)
    signals = StopSignals()
    with closing(open_rig(wiring, args.display, asset_folders("sounds"), time.monotonic_ns)) as rig:
        settings = peek_settings(args.data, (*SCREEN, *SOUND))
        rig.display.adjust(int(settings["rotation"]), int(settings["overscan"]), str(settings["screen.shape"]))
        rig.speaker.set_output(str(settings["sound.output"]))
        rig.speaker.set_volume(int(settings["volume"]))
        player = ReplayPlayer(replay, rig, time.monotonic_ns)
        if args.display == "headless":  # nobody is watching, so it need not take its time
            ends = time.monotonic() + (math.inf if args.seconds is None else args.seconds)
            while not (player.over or signals.came) and time.monotonic() < ends:
                player.tick()
        else:
            run_show(player, args.seconds, signals)
    print(_verdict(player))
    return 0


def _verdict(player: ReplayPlayer) -> str:
    replay, fault = player.replay, player.fault
    if fault and fault.__cause__:
        place = traceback.extract_tb(fault.__cause__.__traceback__)[-1]
        return f"{'Reproduced' if replay.crash else 'Crashed'}: {fault} ({place.filename}, line {place.lineno})"
    if not player.finished:
        return f"Stopped before the end of this {replay.game.id} game."
    if replay.crash:
        return f"Not reproduced: {replay.crash.error}"
    scores = ", ".join(str(score.points) for score in player.match.result or ())
    return f"{replay.game.id}: {replay.ticks} ticks, score {scores or 'none'}"
