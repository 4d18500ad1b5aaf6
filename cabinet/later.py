"""Names a function or class without importing its module. The cabinet does not use it; it stays for games that do."""

from collections.abc import Callable
from importlib import import_module
from typing import Any


def later(module: str, name: str) -> Callable[..., Any]:
    """Return a stand-in for a function or class, which imports the real one when it is first called."""
    return lambda *args, **kwargs: getattr(import_module(module), name)(*args, **kwargs)


def import_the_rest() -> None:
    """Do nothing: a stand-in imports its module by itself."""
