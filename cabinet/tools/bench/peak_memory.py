"""A tour for its peak memory, in a process that holds nothing of the timing."""

from pathlib import Path

from cabinet.tools.bench.footprint import peak_kilobytes
from cabinet.tools.bench.toured_cabinet import TouredCabinet
from cabinet.tools.bench.tours import TOURS


def measure(tour: str, data: str) -> int:
    with TouredCabinet(Path(data)) as cabinet:
        TOURS[tour](cabinet)
        return peak_kilobytes()
