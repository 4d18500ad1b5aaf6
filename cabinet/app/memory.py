"""Keeps Python's garbage collector away from what is there for good, and hands back memory that is done with."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager, suppress


@contextmanager
def for_good() -> Iterator[None]:
    """No collection holds up the making of it, and none spends a frame looking through it afterwards."""
    gc.disable()
    try:
        yield
    finally:
        gc.freeze()
        gc.enable()


def give_back_memory(collect: bool = True) -> None:
    """glibc keeps what a picture deck or a backup once took, which is much of a small Pi's. Not for a frame.

    Left to itself Python may go hours between full collections, and a finished game's pictures wait for one.
    """
    if collect:
        gc.collect()
    with suppress(ImportError, AttributeError):  # another C library has no such call
        import ctypes

        ctypes.CDLL(None).malloc_trim(0)
