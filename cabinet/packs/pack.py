"""Reads a pack from its folder, and checks every file. It is done before a pack is taken, and again at every start."""

import re
import unicodedata
import wave
from collections.abc import Sequence
from difflib import get_close_matches
from pathlib import Path
from typing import NamedTuple

from cabinet.asset_files import asset_folders
from cabinet.errors import BadInput
from cabinet.packs.layout import BACKDROP, LOGO, Kind, SortedFile
from cabinet.packs.source import MANIFEST
from cabinet.packs.text_checks import built_in_english, built_in_languages, check_texts
from cabinet.photos.look_pictures import load_picture
from cabinet.photos.shelf import BUILTIN, WINDOWS_DEVICE
from cabinet.toml_file import TomlTable, read_toml
from cabinet.ui import font
from cabinet.ui.look import Look, dimmed, read_colours

FORMAT = 1
MAX_NAME_LETTERS = 24
MAX_TITLE_LETTERS = 40
MAX_SOUND_SECONDS = 30
MAX_ALL_SOUND_SECONDS = 180  # sounds are held in memory
MIN_RATE_HZ, MAX_RATE_HZ = 8_000, 96_000


class Pack(NamedTuple):
    name: str
    look: Look = Look()
    languages: tuple[str, ...] = ()  # that it adds or rewords
    files: tuple[str, ...] = ()
    unknown_texts: tuple[str, ...] = ()  # keys that this release never shows; noted only as the pack is added
    fault: str | None = None  # why it is left out

    @property
    def has_look(self) -> bool:
        return self.look != Look()


def read_pack(folder: Path, entries: Sequence[SortedFile], default_name: str, *, is_new: bool) -> Pack:
    """Check a pack's stored files and return it. Raises BadInput with file, line and cause.

    Only a new pack is held against this release's own texts and sounds, so that an upgrade never spoils one.
    """
    shown = {entry.stored_as: entry.name for entry in entries}
    manifest = read_toml(folder / MANIFEST, shown.get(MANIFEST, MANIFEST))
    if manifest.get("format", FORMAT) != FORMAT:
        raise manifest.fault("format", f"this cabinet reads format {FORMAT}; a later one needs an update")
    manifest.only("format", "name", "title", "colours", "colors")
    name, look = _name(manifest, default_name), _look(manifest, folder, shown)
    for entry in entries:
        if entry.check:
            entry.check((folder / entry.stored_as).read_bytes(), entry.name)
    _check_sounds(folder, [entry for entry in entries if entry.kind is Kind.SOUND], is_new)
    languages, unknown = _check_languages(folder, [entry for entry in entries if entry.kind is Kind.TEXTS], is_new)
    files = tuple(entry.stored_as for entry in entries if entry.kind is not Kind.NOTE)
    return Pack(name, look, languages, files, unknown)


def plain_name(words: str) -> str:
    """Return words as a pack's name, which is also its folder's: small letters, digits and hyphens."""
    letters = unicodedata.normalize("NFKD", words).encode("ascii", "ignore").decode().lower()
    return "-".join(re.findall(r"[a-z0-9]+", letters))[:MAX_NAME_LETTERS].rstrip("-")


def _name(manifest: TomlTable, default: str) -> str:
    name = plain_name(manifest.text("name") or default)
    if not name or name == BUILTIN or re.fullmatch(WINDOWS_DEVICE, name):
        raise manifest.fault("name", 'the pack needs another name, in a line such as name = "harbour"')
    return name


def _look(manifest: TomlTable, folder: Path, shown: dict[str, str]) -> Look:
    title = " ".join(unicodedata.normalize("NFC", manifest.text("title", MAX_TITLE_LETTERS)).split())
    if missing := font.undrawable(title):
        raise manifest.fault("title", f"title has characters that the font lacks: {missing!r}")
    colours = read_colours(manifest.table("colors" if "colors" in manifest else "colours"))
    logo, backdrop = (load_picture(folder / name, shown[name]) if name in shown else None for name in (LOGO, BACKDROP))
    return Look(title if font.measure(title) else "", logo, colours, backdrop and dimmed(backdrop))


def _check_sounds(folder: Path, sounds: Sequence[SortedFile], is_new: bool) -> None:
    known = {path.name for own in asset_folders("sounds", packs=False) for path in own.glob("*.wav")}
    total_seconds = 0.0
    for sound in sounds:
        path = folder / sound.stored_as
        if is_new and path.name not in known:
            advice = "".join(f"; did you mean {close}?" for close in get_close_matches(path.name, known, 1))
            raise BadInput(f"{sound.name}: the cabinet has no sound of this name to replace{advice}")
        seconds = _seconds(path, sound.name)
        total_seconds += seconds
        if seconds > MAX_SOUND_SECONDS or total_seconds > MAX_ALL_SOUND_SECONDS:
            limits = f"{MAX_SOUND_SECONDS} seconds each, and {MAX_ALL_SOUND_SECONDS} together"
            raise BadInput(f"{sound.name}: a pack's sounds may last {limits}")


def _seconds(path: Path, name: str) -> float:
    """Return a sound's length, after checking that it is plain PCM and that its end is there."""
    try:
        with path.open("rb") as file, wave.open(file) as sound:
            channels, width, rate, frames, *_ = sound.getparams()
            if frames and channels <= 2 and width <= 4 and MIN_RATE_HZ <= rate <= MAX_RATE_HZ:
                sound.setpos(frames - 1)
                if len(sound.readframes(1)) == channels * width:
                    return float(frames / rate)
    except (wave.Error, EOFError, RuntimeError):
        pass
    raise BadInput(f"{name}: it is damaged or of another kind; save it as a 16-bit PCM WAV, mono or stereo")


def _check_languages(
    folder: Path, files: Sequence[SortedFile], is_new: bool
) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """Return the languages of a pack's texts, and the keys that the cabinet does not know."""
    english = built_in_english() if is_new and files else {}
    keys = {entry.stored_as: check_texts(folder / entry.stored_as, entry.name, english) for entry in files}
    languages = sorted({Path(path).stem for path in keys})
    for language in languages:
        if language not in built_in_languages() and "language.name" not in keys.get(f"texts/{language}.toml", ()):
            raise BadInput(f'texts/{language}.toml: a new language needs name = "..." under [language] in this file')
    # A pack may word a setting's choice that it brings itself.
    unknown = [key for found in keys.values() for key in found if key not in english and ".values." not in key]
    return tuple(languages), tuple(dict.fromkeys(unknown)) if is_new else ()
