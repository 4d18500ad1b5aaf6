"""Events' logos and backgrounds, under `events/` in the data folder.

Each folder is named after its contents, so a restore never puts one event's pictures in the place of another's.
"""

import hashlib
import shutil
from collections.abc import Mapping
from pathlib import Path

from cabinet import files
from cabinet.store.db.state import Event, State

LOGO, BACKGROUND = "logo.png", "background.png"


def looks_folder(data: Path) -> Path:
    return data / "events"


def picture_path(data: Path, event: Event, name: str) -> Path | None:
    """Return where an event's LOGO or BACKGROUND is, or None if it has none."""
    path = looks_folder(data) / event.look_folder / name
    return path if event.look_folder.isalnum() and path.is_file() else None


def write_look(data: Path, pictures: Mapping[str, bytes]) -> str:
    """Write pictures by their file names. Returns their folder's name, which is empty if there are none."""
    if not pictures:
        return ""
    contents = b"".join(name.encode() + pictures[name] for name in sorted(pictures))
    folder = files.make_folder(looks_folder(data) / hashlib.sha256(contents).hexdigest()[:16])
    for name, content in pictures.items():
        files.write_whole(folder / name, content)
    return folder.name


def remove_unused_looks(data: Path, state: State) -> None:
    """Delete every folder that no event uses, including any that a power cut or a restore left behind."""
    used = {event.look_folder for event in state.events}
    for path in list(looks_folder(data).glob("*")):
        if path.name not in used and path.is_dir() and not path.is_symlink():
            shutil.rmtree(path)
