"""The packs that this process uses. Like the asset folders that they join, they are one set for the whole process."""

from collections.abc import Iterable, Sequence
from pathlib import Path

from cabinet.asset_files import use_pack_folders
from cabinet.games.catalogue import Catalogue
from cabinet.options import Option, Value
from cabinet.packs.pack import Pack
from cabinet.packs.shelf import read_packs, shelf_folder
from cabinet.ui.look import Look

_in_use: list[Pack] = []


def load_packs(data: Path, games: Catalogue) -> None:
    """Check the packs of a data folder, and use those that are sound. Slow."""
    use_packs(data, read_packs(data, games))


def use_packs(data: Path, packs: Sequence[Pack]) -> None:
    """Make the sound packs' texts, sprites, sounds and games' data findable. Slow."""
    use_pack_folders([shelf_folder(data) / pack.name for pack in packs if not pack.fault])
    _in_use[:] = packs


def packs_in_use() -> tuple[Pack, ...]:
    """Return the packs in the order in which they were added, with those that are left out."""
    return tuple(_in_use)


def pack_look() -> Look:
    """Return the look of the last pack added that has one."""
    return next((pack.look for pack in reversed(_in_use) if pack.has_look), Look())


def offered_choices(pack: Pack, options: Iterable[Option]) -> list[tuple[Option, Value]]:
    """Return the settings' values that put a pack's languages and games' data to use."""
    return [
        (option, choice)
        for option in options
        for choice in (pack.languages if option.key == "language" else (pack.name,))
        if choice in (option.all_choices if option.key == "language" else option.more_choices())
    ]
