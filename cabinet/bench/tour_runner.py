"""One timed tour, in a process of its own so that every cache is as cold as after a real start."""

from pathlib import Path
from typing import Any

from cabinet.bench.timed_cabinet import TimedCabinet
from cabinet.bench.tours import TOURS


def measure(tour: str, data: str) -> dict[str, Any]:
    with TimedCabinet(Path(data)) as cabinet:
        TOURS[tour](cabinet)
    costs = {"ticks": cabinet.costs_ns.tolist(), "bare": cabinet.bare_ns.tolist()}
    return {**costs, "places": cabinet.places, "peak_kb": cabinet.peak_kb}
