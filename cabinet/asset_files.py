"""Where the assets are: the same place in a checkout and in a wheel."""

from functools import cache
from importlib.resources import files
from pathlib import Path


@cache
def _folder() -> Path:
    return Path(str(files("cabinet.assets")))


def asset_path(*parts: str) -> Path:
    return _folder().joinpath(*parts)


def asset_text(*parts: str) -> str:
    """A text asset, however an editor saved it: a BOM and CRLF make no difference."""
    return asset_path(*parts).read_text(encoding="utf-8-sig")
