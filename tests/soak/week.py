"""Seven days of opening hours on one cabinet that is never restarted, so that any leak has all week to show.

Each night's mains cut falls on a copy: the data folder is copied as it lies, in mid-game and with nothing closed,
and another process boots from it.
"""

import logging
import random
import shutil
import subprocess
import sys
from collections import Counter
from contextlib import redirect_stderr
from pathlib import Path

from cabinet.scenes.scene import SceneId
from tests.installed import GAMES
from tests.soak import audit, players, regulars
from tests.soak.bar import HOUR, MINUTE, SECOND, Bar, memory_bytes

DAYS, OPEN_HOURS = 7, 8
MIB = 1 << 20
MAX_GROWTH = 0.05
MAX_PEAK_BYTES = 100 * MIB
MAX_LOG_BYTES_AN_HOUR = 30_000
MAX_BACKUPS = 5
MAX_REPLAY_BYTES = 1 << 20
MAX_LOG_AHEAD_BYTES = 5 << 20  # SQLite's write-ahead log
MAX_DATA_BYTES = 16 << 20
PHOTOS = 12
MIN_PATIENCE = 0.15  # a short week has shorter visits, so that every visitor still comes
_ALBUM = "import sys, pathlib, tests.photos.pictures as p; p.album(pathlib.Path(sys.argv[1]), range(int(sys.argv[2])))"


def run(folder, seed, scale):
    # In another process, since the cabinet's own never loads Pillow.
    subprocess.run([sys.executable, "-c", _ALBUM, folder / "stick" / "photos", str(PHOTOS)], check=True)
    logging.getLogger().setLevel(logging.INFO)  # as in a cabinet
    logging.lastResort.setLevel(logging.INFO)
    with (folder / "log").open("w", buffering=1) as log, redirect_stderr(log), Bar(folder, seed) as bar:
        week = Week(folder, bar, random.Random(seed), scale)
        for day in range(1, DAYS + 1):
            week.open_for(round(OPEN_HOURS * HOUR * scale))
            week.cut_the_mains()
            print(f"day {day}: {dict(bar.tally)}, {bar.memory[max(bar.memory)] / MIB:.1f} MiB")
        week.report()


def bytes_in(folder):
    return sum(path.stat().st_size for path in folder.rglob("*") if path.is_file())


class Week:
    def __init__(self, folder, bar, chance, scale):
        self.folder, self.data, self.bar, self.chance = folder, bar.store.folder, bar, chance
        self.visits = Counter()
        self.most = Counter()
        self._watched_ticks = HOUR * scale  # each of which gets a frame
        bar.patience = max(scale, MIN_PATIENCE)
        every_mode = [players.soloist] * 6 + [players.pair] * 4 + [players.toucher] * 3
        self._first_comers = [*reversed(regulars.REGULARS), regulars.organiser, *every_mode, regulars.new_owner]
        bar.set(free_play=False, panel__sticks=2)

    def open_for(self, ticks):
        bar, chance = self.bar, self.chance
        closes = bar.ticks + ticks
        while bar.ticks < closes:
            [drawn] = chance.choices(list(regulars.REGULARS), regulars.REGULARS.values())
            regular = self._first_comers.pop() if self._first_comers else drawn
            self.visits[regular.__name__] += 1
            bar.closest_watch = max(self._watched_ticks, bar.ticks + 30 * SECOND * (chance.random() < 0.05))
            regular(bar, chance)
            bar.walk_away()
            regulars.tidy_up(bar, chance)
            bar.check()
            self._check_files()
        bar.switched_on_at += regulars.DAY_SECONDS - ticks / SECOND

    def cut_the_mains(self):
        bar, copy = self.bar, self.folder / "after the cut"
        bar.set(free_play=False)
        players.begin_a_game(bar, self.chance)
        before, cut_short = bar.store.books.lifetime, bar.scene == "play" and bar.supervisor.context.session.play
        shutil.copytree(self.data, copy)
        assert audit.command("simulate", "--data", copy, given="status")["scene"] == "attract"
        after = audit.command("books", "--json", "--data", copy)["lifetime"]
        assert {name: after[name] for name in bar.tally} == bar.tally, (after, bar.tally)
        owed = bool(cut_short and cut_short.paid)
        assert after["refunds"] + after["refunds_withheld"] == before.refunds + before.refunds_withheld + owed
        scores = "SELECT count(), total(points), total(name != '---') FROM scores"
        assert audit.query(copy, scores) == audit.query(self.data, scores)
        assert not audit.open_plays(copy)
        self.visits["cuts in a paid game"] += owed
        shutil.rmtree(copy)
        bar.walk_away()

    def _check_files(self):
        data = self.data
        replays = [path.stat().st_size for path in data.glob("replays/*")]
        assert len(replays) <= audit.query(data, "SELECT count() FROM boards")[0][0]
        self._note("replays", len(replays))
        self._note("bytes in a replay", max(replays, default=0), MAX_REPLAY_BYTES)
        self._note("backups", len(list(data.glob("backups/*auto-*"))), MAX_BACKUPS)
        self._note("bytes in backups", bytes_in(data / "backups"))
        self._note("bytes in the write-ahead log", (data / "cabinet.db-wal").stat().st_size, MAX_LOG_AHEAD_BYTES)
        self._note("bytes in the data folder", bytes_in(data), MAX_DATA_BYTES)
        self._note("open files", len(list(Path("/proc/self/fd").iterdir())), 32)
        self._note("threads", len(list(Path("/proc/self/task").iterdir())), 8)

    def _note(self, what, amount, bound=None):
        self.most[what] = max(self.most[what], amount)
        assert bound is None or amount <= bound, f"{amount} {what}: the bound is {bound}"

    def report(self):
        bar, hours = self.bar, self.bar.ticks / HOUR
        log_rate = (self.folder / "log").stat().st_size / hours
        print(f"{hours:.1f} hours, {bar.ticks} ticks, {bar.frames.total()} frames: {dict(bar.frames)}")
        print(f"{len(bar.pages)} kinds of menu page: {' '.join(sorted(bar.pages))}")
        print(f"played: {dict(bar.played)}")
        print(f"visits: {dict(self.visits)}")
        print(f"books: {bar.store.books.lifetime}")
        print("most minutes to attract:", {scene: round(t / MINUTE, 1) for scene, t in bar.longest_alone.items()})
        print(f"at most: {dict(self.most)}; log: {log_rate:.0f} bytes an hour")
        assert set(bar.frames) >= set(SceneId) - {SceneId.OUT_OF_ORDER, SceneId.SETUP}, "a scene was never drawn"
        for game in GAMES.values():
            assert all(bar.played[game.id, mode.id, "stick"] for mode in game.modes), (
                f"a mode of {game.id} was left out"
            )
            assert bar.played[game.id, "touch"], f"no finger played {game.id}"
        assert bar.played["rematch"]
        assert log_rate <= MAX_LOG_BYTES_AN_HOUR
        first = max((tick, size) for tick, size in bar.memory.items() if tick <= HOUR)[1]
        later, peak = [size for tick, size in bar.memory.items() if tick > HOUR], memory_bytes("VmHWM")
        print(f"memory: {first / MIB:.1f} MiB after an hour, then {len(later)} readings from {min(later) / MIB:.1f}")
        print(f"  to {max(later) / MIB:.1f} ({max(later) / first - 1:+.1%}); the peak, with photos, {peak / MIB:.1f}")
        assert max(later) <= first * (1 + MAX_GROWTH) and peak <= MAX_PEAK_BYTES
