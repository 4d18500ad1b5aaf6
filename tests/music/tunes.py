"""The built-in tunes: their scores and their files."""

from cabinet.tools.synth.__main__ import built_in_folders
from cabinet.tools.synth.tune_notation import read_tunes

TUNES = {name: tune for folder in built_in_folders("music") for name, tune in read_tunes(folder).items()}
FILES = {path.stem: path for folder in built_in_folders("music") for path in folder.glob("*.ogg")}


def pitched_notes(tune):
    """Return a tune's notes without its drums. The kick is the only sine."""
    return [note for note in tune.notes if note.instrument.wave not in ("noise", "sine")]
