"""Small packs for tests, as folders and zips."""

import io
import wave
import zipfile
from pathlib import Path

EXAMPLE = Path(__file__).parents[2] / "docs" / "example_pack"
MAZE = (EXAMPLE / "mazes" / "1-quays.txt").read_text()
CZECH = '[language]\nname = "Čeština"\n[select]\nheading = "Vyber hru"\n[credits]\nheld = "Kredity: {n}"\n'
TITLE = 'name = "anchor"\ntitle = "The Anchor"\n'


def folder_of(folder, files):
    for name, content in {"pack.toml": TITLE, **files}.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return folder


def zip_of(path, members):
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return path


def silence(seconds=0.1):
    file = io.BytesIO()
    with wave.open(file, "wb") as sound:
        sound.setparams((1, 2, 8000, 0, "NONE", ""))
        sound.writeframes(bytes(2 * int(8000 * seconds)))
    return file.getvalue()


def tree(folder):
    """Every file under a folder but the locks, with its content."""
    files = (path for path in folder.rglob("*") if path.is_file() and path.name != ".lock")
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in files}
