"""Code that the title page does not need, and that is therefore imported once it is up.

Most of a start is spent importing, and each game is some fifteen modules.
"""

from collections.abc import Callable
from functools import cache
from importlib import import_module
from typing import Any

from cabinet.app.memory import for_good

_promised: list[Callable[[], object]] = []


def later(module: str, name: str) -> Callable[..., Any]:
    """Stands for a function or class. Calling it works at any time, but before `import_the_rest` it may be slow."""

    @cache
    def real() -> Any:
        return getattr(import_module(module), name)

    _promised.append(real)
    return lambda *args, **kwargs: real()(*args, **kwargs)


def import_the_rest() -> None:
    if _promised:
        with for_good():
            while _promised:
                _promised.pop()()
