"""A boot with no rainbow, logos or scrolling text: two of the Pi's boot files edited, each backed up first."""

from collections.abc import Callable, Iterator
from pathlib import Path

from cabinet.errors import BadInput
from cabinet.tools.install.system_files import Change, Deed

BOOT_FOLDER = "boot/firmware"
QUIET_WORDS = (b"quiet", b"loglevel=3", b"logo.nologo", b"vt.global_cursor_default=0", b"systemd.show_status=false")
NO_RAINBOW = b"\n[all]\ndisable_splash=1\n"


def quieten(root: Path) -> Iterator[Change]:
    for name, edit in _EDITS.items():
        path = root / BOOT_FOLDER / name
        if not path.is_file() or not (before := path.read_bytes()).strip():
            raise BadInput(f"a quiet boot needs a Raspberry Pi's {path}, which is missing or empty")
        if edit(before) != before:
            yield Change(Deed.WRITE, _backup(path), before)
            yield Change(Deed.WRITE, path, edit(before))


def restore(root: Path) -> Iterator[Change]:
    """A file that has changed since is left alone: its backup may name another root partition, or lack a panel."""
    for name, edit in _EDITS.items():
        path = root / BOOT_FOLDER / name
        if not (path.is_file() and _backup(path).is_file()):
            continue
        before = _backup(path).read_bytes()
        if path.read_bytes() in (before, edit(before)):
            yield Change(Deed.WRITE, path, before)
            yield Change(Deed.REMOVE, _backup(path))
        else:
            yield Change(Deed.KEEP, path, why=f"it has changed since it was backed up as {_backup(path).name}")


def _quiet_command_line(text: bytes) -> bytes:
    """The firmware reads the first line alone."""
    first, _, rest = text.strip().partition(b"\n")
    words = [b"console=tty3" if word == b"console=tty1" else word for word in first.split()]
    keys = {word.partition(b"=")[0] for word in words}
    words += [word for word in QUIET_WORDS if word.partition(b"=")[0] not in keys]
    return text if words == first.split() else b" ".join(words) + b"\n" + (rest and rest + b"\n")


def _quiet_config(text: bytes) -> bytes:
    return text if b"disable_splash=1" in (line.strip() for line in text.splitlines()) else text + NO_RAINBOW


def _backup(path: Path) -> Path:
    return path.with_name(f"{path.name}.before-cabinet")


_EDITS: dict[str, Callable[[bytes], bytes]] = {"cmdline.txt": _quiet_command_line, "config.txt": _quiet_config}
