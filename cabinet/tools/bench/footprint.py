"""A process's peak memory. The bare start uses it too, so it imports nothing that Python has not already."""

import sys


def peak_kilobytes() -> int:
    """Return the peak of resident memory. Linux's `ru_maxrss` would not do: it starts from that of the parent."""
    if sys.platform == "linux":
        with open("/proc/self/status") as status:  # noqa: PTH123
            return next(int(line.split()[1]) for line in status if line.startswith("VmHWM:"))
    else:
        import resource

        return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1024
