"""The benchmark of `cabinet web`: a crowd of phones follows the boards over loopback while a bot plays Maze.

`make web-bench` runs it. The game runs in real time in a process of its own, first alone and then beside the crowd.
Each second it stores a score, which a phone signs. It needs Linux, and exits with 1 if a goal is missed.
"""

import argparse
import asyncio
import gc
import gzip
import multiprocessing
import os
import re
import shutil
import statistics
import subprocess
import sys
import time
from contextlib import suppress
from datetime import date
from pathlib import Path
from tempfile import TemporaryDirectory

os.environ.update(SDL_VIDEODRIVER="dummy", SDL_AUDIODRIVER="dummy", PYGAME_HIDE_SUPPORT_PROMPT="1")

from cabinet.app.loop import run_loop
from cabinet.app.startup import SWITCH_SECONDS
from cabinet.games.contract import TICKS_PER_SECOND, Score
from cabinet.scenes.name_layout import CODE_SIDE
from hardware.control_bits import BIT
from tests.net.web.serving import web_process
from tests.scenes.signing import store_score
from tests.visitor import Visitor

MAX_MEGABYTES, MAX_DELAY_SECONDS = 60, 2.0
MAX_PHONES, MAX_SECONDS = 300, 120
ARRIVAL_SECONDS = 4  # the whole crowd opens the page within this long
FIRST_POINTS = 700_000
GAME_NICENESS, SERVER_NICENESS = -5, 10  # as in their units
DOCS = Path(__file__).parents[3] / "docs"


class BotAtTheCabinet:
    """A show for `run_loop`. It counts dropped frames, and reports each score as it reaches the disk."""

    def __init__(self, visitor, seconds, pipe):
        self.dropped = self.ticks = 0
        self._visitor, self._ticks_left, self._pipe = visitor, seconds * TICKS_PER_SECOND, pipe
        self._bot, self._claims = visitor.supervisor.scene.match.new_bot(0), []

    @property
    def over(self):
        return self._ticks_left <= 0

    def tick(self):
        visitor, self.ticks = self._visitor, self.ticks + 1
        self._ticks_left -= self._pipe.poll()  # they count from when the whole crowd is there
        held = self._bot.move().held if visitor.scene == "play" else 0
        for way in ("up", "down", "left", "right"):
            visitor.rig.flip(way, bool(held & BIT[way]))
        visitor.wait(1)
        if self.ticks % TICKS_PER_SECOND == 0 and not self.over:
            visitor.store.ledger.start_play("matching", "4x4", 1, self._finish)
        while self._claims and self._claims[0][2].picture:
            points, stored_at, code = self._claims.pop(0)
            self._pipe.send((points, stored_at, code.path))

    def _finish(self, play):
        self._visitor.store.ledger.finish_play(play, [Score(FIRST_POINTS + play.id, 1500)], None, self._stored)

    def _stored(self, placings):
        entry = placings[0].entry
        self._claims.append(
            (entry.points, time.monotonic(), self._visitor.supervisor.context.phones.issue(entry, CODE_SIDE))
        )

    def frame(self, skipped_ticks):
        self.dropped += skipped_ticks
        self._visitor.supervisor.frame(skipped_ticks)


def play(data, seconds, pipe):
    with suppress(PermissionError):  # only root may
        os.setpriority(os.PRIO_PROCESS, 0, GAME_NICENESS)
    sys.setswitchinterval(SWITCH_SECONDS)
    with Visitor(data, threaded=True, day=date.today()) as visitor:
        visitor.open_intro("maze")
        visitor.press("start")
        while visitor.scene != "play":
            visitor.wait_for_answers()
            visitor.wait(1)
        visitor.supervisor.frame()
        show = BotAtTheCabinet(visitor, seconds, pipe)
        gc.freeze()  # as a real cabinet does once it has started
        pipe.send("playing")
        run_loop(show, time.monotonic_ns, time.sleep, lambda: False)
        visitor.store.settle()
        pipe.send(f"{show.dropped} of {show.ticks}")


async def request(port, path, form=""):
    reader, writer = await asyncio.open_connection("127.0.0.1", port)
    head = f"{'POST' if form else 'GET'} {path} HTTP/1.1\r\nHost: cabinet\r\nAccept-Encoding: gzip\r\nConnection: close"
    head += f"\r\nContent-Type: application/x-www-form-urlencoded\r\nContent-Length: {len(form)}"
    writer.write(f"{head}\r\n\r\n{form}".encode())
    answer = await reader.readuntil(b"\r\n\r\n")
    assert b" 200 " in answer, answer
    return reader, writer


async def fetch(port, path, form=""):
    reader, writer = await request(port, path, form)
    body = await reader.read()
    writer.close()
    return body


async def phone(port, delay, seen):
    """Open the page with its files, and then note when each score is first seen."""
    await asyncio.sleep(delay)
    page = gzip.decompress(await fetch(port, "/")).decode()
    folder = re.search(r"/files/\w+/", page)[0]
    sky = "backdrop.jpg" if "logo.png" in page else "tall.png"
    for name in {*re.findall(r"/files/\w+/([\w.]+)", page), "bold.woff", "plain.woff", "crown.png", sky}:
        await fetch(port, folder + name)
    reader, writer = await request(port, "/events")
    seen["from"], tail = time.monotonic(), b""
    try:
        while chunk := await reader.read(1 << 16):
            for points in re.findall(rb"<em>(7\d{5})<", tail + chunk):
                seen.setdefault(int(points), time.monotonic())
            tail = chunk[-20:]
    finally:
        writer.close()


async def report_arrival(pipe, seen):
    while not all("from" in own for own in seen):
        await asyncio.sleep(0.1)
    pipe.send("everyone is here")


async def watch(pipe, port=0, phones=0):
    """Follow one game to its end. Returns the frames dropped, and how long each score took to reach each phone."""
    await asyncio.to_thread(pipe.recv)
    seen, stored = [{} for _ in range(phones)], {}
    tasks = [asyncio.create_task(phone(port, n * ARRIVAL_SECONDS / phones, seen[n])) for n in range(phones)]
    tasks.append(asyncio.create_task(report_arrival(pipe, seen)))
    while isinstance(message := await asyncio.to_thread(pipe.recv), tuple):
        points, stored_at, claim = message
        stored[points] = stored_at
        if phones:
            tasks.append(asyncio.create_task(fetch(port, claim, f"name=P{len(stored) % 100}")))
    await asyncio.sleep(MAX_DELAY_SECONDS * bool(phones))
    for task in tasks:
        task.result() if task.done() else task.cancel()
    return message, [
        own.get(points, float("inf")) - at for own in seen for points, at in stored.items() if at > own["from"]
    ]


def game_beside(data, seconds, port=0, phones=0):
    ours, theirs = multiprocessing.Pipe()
    game = multiprocessing.get_context("spawn").Process(target=play, args=(data, seconds, theirs), daemon=True)
    game.start()
    theirs.close()
    if phones:
        os.nice(SERVER_NICENESS)  # real phones would take none of the game's processor
    result = asyncio.run(asyncio.wait_for(watch(ours, port, phones), seconds + MAX_SECONDS))
    game.join()
    return result


def prepare(folder, in_event):
    data = folder / "data"
    if in_event:
        event = shutil.copytree(DOCS / "example_event", folder / "event")
        shutil.copy(DOCS / "example_pack" / "logo.png", event)
        shutil.copy(DOCS / "example_pack" / "backdrop.png", event / "background.png")
        command = [sys.executable, "-m", "cabinet", "event", "create", event, "--start", "--data", data]
        subprocess.run(command, check=True, capture_output=True)
    with Visitor(data, day=date.today()) as visitor:
        visitor.set(network__web=True)
        for game in ("logic", "matching", "maze"):
            for number in range(10):
                store_score(visitor.store, 1 + number, f"N{number}", game=game, days_ago=number % 3)
    return data


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--phones", type=int, default=200, choices=range(1, MAX_PHONES + 1), metavar="N")
    parser.add_argument("--seconds", type=int, default=20, choices=range(8, MAX_SECONDS + 1), metavar="N")
    parser.add_argument("--event", action="store_true", help="in an event's look, with a logo and a background")
    args = parser.parse_args()
    with TemporaryDirectory() as folder:
        data = prepare(Path(folder), args.event)
        alone, _ = game_beside(data, args.seconds)
        with web_process(data) as web:
            os.setpriority(os.PRIO_PROCESS, web.pid, max(SERVER_NICENESS, os.nice(0)))
            dropped, delays = game_beside(data, args.seconds, int(web.address.rpartition(":")[2]), args.phones)
            peak = int(re.search(r"VmHWM:\s*(\d+)", Path(f"/proc/{web.pid}/status").read_text())[1]) * 1024 / 1e6
    print(f"{args.phones} phones for {args.seconds} s, on {os.cpu_count()} cores at a load of {os.getloadavg()[0]:.1f}")
    print(f"server's peak resident memory: {peak:.1f} MB (goal: under {MAX_MEGABYTES})")
    print(f"score to phone: median {statistics.median(delays):.2f} s, slowest {max(delays):.2f} s (goal: 2)")
    print(f"frames dropped: {dropped} (goal: 0); with no server: {alone}")
    return int(peak >= MAX_MEGABYTES or max(delays) > MAX_DELAY_SECONDS or not dropped.startswith("0 "))


if __name__ == "__main__":
    sys.exit(main())
