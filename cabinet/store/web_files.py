"""The files through which the cabinet, which has no network, and `cabinet web` know of each other.

`web/wanted` exists while the setting is on, and systemd starts the server when it appears. `web/address` says where
phones find the server. It counts only while the server holds the folder's lock, which ends with its process.
"""

from contextlib import suppress
from pathlib import Path

from cabinet import files

SETTING = "network.web"
DEFAULT_HOST, DEFAULT_PORT = "127.0.0.1", 8080
DEFAULT_ADDRESS = f"http://{DEFAULT_HOST}:{DEFAULT_PORT}"
_WANTED, _ADDRESS = "wanted", "address"


def web_folder(data: Path) -> Path:
    return data / "web"


def set_wanted(data: Path, wanted: bool) -> None:
    file = web_folder(data) / _WANTED
    if wanted and not file.exists():
        files.make_folder(file.parent)
        files.write_whole(file, b"")
    elif not wanted and file.exists():
        file.unlink(missing_ok=True)


def read_address(data: Path) -> str:
    """Return the running server's address, such as `http://10.42.0.1`. It is empty with no server or no network."""
    with suppress(OSError, ValueError):
        if files.is_in_use(web_folder(data)):
            return (web_folder(data) / _ADDRESS).read_text(encoding="ascii")
    return ""


class AddressFile:
    """The server's side of `web/address`. Of two servers on one data folder, the first one's address is shown."""

    def __init__(self, data: Path) -> None:
        self._folder = web_folder(data)
        self._lock = files.FolderLock(self._folder)
        self._written: str | None = None

    def announce(self, address: str) -> None:
        """Write the address if it has changed. Call it again and again: a failure is made good by the next call."""
        file = self._folder / _ADDRESS
        with suppress(OSError):
            if not (self._folder / files.LOCK_FILE).exists():  # the data folder may have been emptied
                self._lock.release()
            files.make_folder(self._folder)
            if self._lock.take(0) and (address != self._written or not file.exists()):
                files.write_whole(file, address.encode("ascii", "replace"))
                self._written = address

    def withdraw(self) -> None:
        if self._lock.held:
            with suppress(OSError):
                (self._folder / _ADDRESS).unlink()
            self._lock.release()
