"""Where the assets are: the same place in a checkout and in a wheel."""

from functools import cache
from importlib import import_module
from pathlib import Path

from cabinet.errors import BadInput


@cache
def _folder() -> Path:
    return Path(import_module("cabinet.assets").__path__[0])


def asset_path(*parts: str) -> Path:
    return _folder().joinpath(*parts)


def asset_text(*parts: str) -> str:
    """A text asset, however an editor saved it: a BOM, UTF-16 and CRLF make no difference."""
    data = asset_path(*parts).read_bytes()
    try:
        return data.decode("utf-16" if data[:2] in (b"\xff\xfe", b"\xfe\xff") else "utf-8-sig").replace("\r\n", "\n")
    except UnicodeDecodeError as fault:
        line = fault.object[: fault.start].count(b"\n") + 1
        raise BadInput(f"{'/'.join(parts)} line {line}: this is not UTF-8; save the file as UTF-8") from None
