"""The files that make a Linux system boot into the cabinet, as a list of changes that can be shown or made.

Each file under systemd/files/ opens with a comment that names its place. Once laid it ends in a checksum, by which
a later upgrade knows whether somebody has edited it: an edited file is kept, with the new version beside it.
"""

import hashlib
import os
import re
from collections.abc import Iterator
from enum import StrEnum
from importlib.resources import files
from pathlib import Path
from typing import NamedTuple

from cabinet.asset_files import asset_path
from cabinet.files import make_folder, sync, unfinished, write_whole

UNIT = "cabinet.service"
WIRING = "etc/cabinet/wiring.toml"
COMMAND = "usr/local/bin/cabinet"
STARTS_AT_BOOT = f"etc/systemd/system/multi-user.target.wants/{UNIT}"
SEAL = b" Laid by `cabinet install`, checksum "


class Deed(StrEnum):
    WRITE = "write"
    LINK = "link"
    REMOVE = "remove"
    KEEP = "keep"


class Change(NamedTuple):
    deed: Deed
    path: Path
    content: bytes = b""  # of the file, or where the link leads
    why: str = ""

    def make(self) -> None:
        """Whole or not at all, and in order, whenever the power goes: one file is the kernel's command line."""
        if self.deed is Deed.WRITE:
            make_folder(self.path.parent)
            write_whole(self.path, self.content)
        elif self.deed is Deed.LINK:
            make_folder(self.path.parent)
            draft = unfinished(self.path)
            draft.unlink(missing_ok=True)
            draft.symlink_to(os.fsdecode(self.content))
            draft.replace(self.path)
            sync(self.path.parent)
        elif self.deed is Deed.REMOVE:
            self.path.unlink()
            sync(self.path.parent)


def lay(root: Path, program: Path) -> Iterator[Change]:
    """What is already right is left out, so a second run has nothing to do."""
    for place, text in _templates():
        wanted, path = _sealed(text.replace("@PROGRAM@", _unit_word(program)).encode()), root / place
        if _edited(path):
            yield Change(Deed.KEEP, path, why=f"it has been edited; this version's is {_beside(path).name}")
            path = _beside(path)
        elif _beside(path).exists():
            yield Change(Deed.REMOVE, _beside(path))
        if not path.exists() or path.read_bytes() != wanted:
            yield Change(Deed.WRITE, path, wanted)
    if not os.path.lexists(root / WIRING):
        yield Change(Deed.WRITE, root / WIRING, asset_path("profiles", "example.toml").read_bytes())
    for place, target in (*_enabling_links(), (COMMAND, program)):
        link = root / place
        if not os.path.lexists(link) or (link.is_symlink() and link.readlink() != target != Path("/", place)):
            yield Change(Deed.LINK, link, os.fsencode(target))


def remove(root: Path) -> Iterator[Change]:
    for place in (*dict(_enabling_links()), COMMAND):
        if (root / place).is_symlink():
            yield Change(Deed.REMOVE, root / place)
    for place, _ in _templates():
        path = root / place
        if _edited(path):
            yield Change(Deed.WRITE, path.with_name(f"{path.name}.edited"), path.read_bytes(), "your edits")
        yield from (Change(Deed.REMOVE, each) for each in (path, _beside(path)) if each.exists())


def _templates() -> Iterator[tuple[str, str]]:
    for template in sorted(Path(str(files("cabinet.systemd")), "files").iterdir()):
        text = template.read_text(encoding="utf-8")
        yield text.split(maxsplit=2)[1].lstrip("/"), text


def _enabling_links() -> Iterator[tuple[str, Path]]:
    """Yield the place and the target of each link that `systemctl enable` would make for our units."""
    for place, text in _templates():
        for target in re.findall(r"^WantedBy=(\S+)$", text, re.MULTILINE):
            yield f"etc/systemd/system/{target}.wants/{Path(place).name}", Path("/", place)


def _unit_word(program: Path) -> str:
    word = str(program).replace("%", "%%")
    return f'"{word}"' if " " in word else word


def _sealed(body: bytes) -> bytes:
    comment_mark = body.partition(b" ")[0]
    return body + comment_mark + SEAL + hashlib.sha256(body).hexdigest()[:16].encode() + b"\n"


def _edited(path: Path) -> bool:
    found = path.read_bytes() if path.exists() else b""
    return bool(found) and found != _sealed(b"".join(found.splitlines(keepends=True)[:-1]))


def _beside(path: Path) -> Path:
    """systemd, udev and polkit all pass over a file with this ending."""
    return path.with_name(f"{path.name}.new")
