"""Keeps Python's garbage collector away from what is there for good: modules, and the cabinet's own parts."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def for_good() -> Iterator[None]:
    """No collection holds up the making of it, and none spends a frame looking through it afterwards."""
    gc.disable()
    try:
        yield
    finally:
        gc.freeze()
        gc.enable()
