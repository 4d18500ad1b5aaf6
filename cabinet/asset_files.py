"""Finds asset files: the cabinet's own, each game's, and those of data packs.

Every asset folder is laid out alike (`texts/`, `sprites/`, `sounds/`). Where two hold a file or a text of the same
name, a pack's wins over the cabinet's, and the cabinet's over a game's.
"""

import json
from collections.abc import Callable, Sequence
from importlib.resources import files
from pathlib import Path

from cabinet.errors import BadInput

_OWN_FOLDER = Path(str(files("cabinet.assets")))
_game_folders: list[Path] = []
_pack_folders: list[Path] = []
_cache_clearers: list[Callable[[], None]] = []


def asset_path(*parts: str) -> Path:
    """Return a path in the cabinet's own asset folder, which is the same in a checkout and in a wheel."""
    return _OWN_FOLDER.joinpath(*parts)


def asset_folders(*parts: str, packs: bool = True) -> list[Path]:
    """Return every asset folder, or that subfolder of each one that has it. Later ones win."""
    folders = (folder.joinpath(*parts) for folder in (*_game_folders, _OWN_FOLDER, *(_pack_folders if packs else ())))
    return [folder for folder in folders if folder.is_dir()]


def find_asset(*parts: str) -> Path:
    """Return the file of this name that wins. If there is none, the path is in the cabinet's own folder."""
    paths = (folder.joinpath(*parts) for folder in reversed(asset_folders()))
    return next((path for path in paths if path.is_file()), asset_path(*parts))


def use_game_folders(folders: Sequence[Path]) -> None:
    if _game_folders != list(folders):
        _game_folders[:] = folders
        _forget()


def use_pack_folders(folders: Sequence[Path]) -> None:
    """Search these packs' folders too. They are read afresh, since a pack may have been replaced under its name."""
    if folders or _pack_folders:
        _pack_folders[:] = folders
        _forget()


def on_folders_changed(clear_cache: Callable[[], None]) -> None:
    """Register a function that forgets what was read from the asset folders. It may be called on any thread."""
    _cache_clearers.append(clear_cache)


def _forget() -> None:
    for clear_cache in _cache_clearers:
        clear_cache()


def decode_text(data: bytes) -> str:
    """Decode a file as an editor saved it. A byte that is not Unicode becomes U+FFFD."""
    return data.decode(json.detect_encoding(data), "replace").replace("\r\n", "\n")


def read_text(path: Path, name: str) -> str:
    """Read a text file. Raises BadInput, with `name` for the file, if it is missing or not Unicode."""
    try:
        text = decode_text(path.read_bytes())
    except OSError as fault:
        raise BadInput(f"{name}: {fault.strerror}") from None
    if "\ufffd" in text:
        line = text.partition("\ufffd")[0].count("\n") + 1
        raise BadInput(f"{name} line {line}: this is not UTF-8; save the file as UTF-8")
    return text


def asset_text(*parts: str) -> str:
    return read_text(find_asset(*parts), "/".join(parts))
