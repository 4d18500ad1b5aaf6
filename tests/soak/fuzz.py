"""Feeds each parser of ours spoilt inputs. It may take one or refuse it in a line; nothing else will do.

A target is a generator of cases, each a function to call. What a parser takes is then put to use, since a value that
should have been refused shows only there.
"""

import os
import random
import resource
import signal
import time
import traceback
from collections import Counter
from itertools import islice

from cabinet.errors import BadInput
from hardware.errors import HardwareError
from tests.soak import fuzz_backups, fuzz_files, fuzz_serial, fuzz_transfers

CASES = {
    fuzz_files.wiring: 30_000,
    fuzz_files.mazes: 30_000,
    fuzz_files.sprites: 20_000,
    fuzz_files.replays: 10_000,
    fuzz_files.scripts: 2_000,
    fuzz_files.deck_indexes: 10_000,
    fuzz_transfers.packs: 2_000,
    fuzz_transfers.settings_files: 10_000,
    fuzz_transfers.event_files: 3_000,
    fuzz_transfers.network_files: 30_000,
    fuzz_backups.backups: 2_000,
    fuzz_serial.serial_frames: 30_000,
    fuzz_serial.cctalk_replies: 1_000,
}
MAX_CPU_SECONDS = 5
MAX_SECONDS = 120  # on the clock, for a case that waits instead of working
MAX_RESIDENT_BYTES = 300 << 20
MAX_ADDRESS_BYTES = 4 << 30  # so that a runaway fails here before it troubles the machine
MAX_REFUSAL_LETTERS = 600


class Hang(BaseException):
    """Not an Exception, which a parser might catch."""


def _hang(*_):
    raise Hang


def run(folder, seed, scale):
    resource.setrlimit(resource.RLIMIT_AS, (MAX_ADDRESS_BYTES, MAX_ADDRESS_BYTES))
    for alarm in (signal.SIGPROF, signal.SIGALRM):
        signal.signal(alarm, _hang)
    named = os.environ.get("FUZZ_TARGETS", "").split()
    targets = [target for target in CASES if target.__name__ in named or not named]
    faults = sum(fuzz(target, folder, seed, round(CASES[target] * scale)) for target in targets)
    peak_bytes = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * 1024
    print(f"peak memory {peak_bytes >> 20} MiB")
    assert not faults and peak_bytes <= MAX_RESIDENT_BYTES


def fuzz(target, folder, seed, count):
    """Returns how many cases went wrong. The first to fail at each line is shown, and its input kept."""
    name, outcomes, places, slowest = target.__name__, Counter(), set(), 0.0
    (folder / name).mkdir()
    for number, (given, case) in enumerate(islice(target(random.Random(seed), folder / name), count)):
        began = time.process_time()
        try:
            outcomes[_outcome(case)] += 1
        except (Exception, Hang) as fault:
            outcomes["FAULTS"] += 1
            if (place := traceback.extract_tb(fault.__traceback__)[-1][:2]) not in places:
                places.add(place)
                (folder / f"{name}-{number}").write_bytes(given)
                print(f"{name}-{number}:", "".join(traceback.format_exception(fault, limit=-5))[-2500:])
        slowest = max(slowest, time.process_time() - began)
    print(f"{name}: {dict(outcomes)}, the slowest {slowest * 1000:.0f} ms")
    assert outcomes["taken"], "no case got past the parser's first checks"
    return outcomes["FAULTS"]


def _outcome(case):
    signal.setitimer(signal.ITIMER_PROF, MAX_CPU_SECONDS)
    signal.alarm(MAX_SECONDS)
    try:
        return "passed over" if case() is False else "taken"
    except (BadInput, HardwareError) as refusal:
        words = str(refusal)
        assert 0 < len(words) <= MAX_REFUSAL_LETTERS and min(words) >= " ", f"unclear: {words[:200]!r}"
        return "refused"
    finally:
        signal.setitimer(signal.ITIMER_PROF, 0)
        signal.alarm(0)
