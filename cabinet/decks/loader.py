"""From a deck on the shelf to surfaces that a view can draw."""

import io
import math
from pathlib import Path

import pygame
from pygame import Surface

from cabinet.decks.index import name_for, read_index
from cabinet.decks.shelf import BUILTIN, deck_folder
from cabinet.ui.photos import Photos

MOST_FACE_PIXELS = 12_000_000  # of all faces together: those of a very large deck are kept smaller
MOST_PICTURE_BYTES = 2 << 20


def load_photos(data: Path, name: str) -> Photos:
    """Slow. A missing or damaged deck gives what is left of it."""
    if name == BUILTIN:
        return Photos()
    folder = deck_folder(data, name)
    index = read_index(folder)
    most_side = math.isqrt(MOST_FACE_PIXELS // max(1, len(index.faces)))
    faces = (_load(folder, face) for face in index.faces)
    return Photos(
        tuple(_shrunk(face, most_side) for face in faces if face is not None),
        _load(folder, index.back),
        _load(folder, index.logo),
    )


def _load(folder: Path, name: str | None) -> Surface | None:
    if name is None:
        return None
    try:
        with (folder / name).open("rb") as file:
            content = file.read(MOST_PICTURE_BYTES)
        # The name is a checksum. pygame alone would show a cut-off file as half a picture.
        return pygame.image.load(io.BytesIO(content), name) if name_for(content) == name else None
    except (OSError, pygame.error):
        return None


def _shrunk(face: Surface, most_side: int) -> Surface:
    if face.get_width() <= most_side or face.get_bitsize() < 24:
        return face
    return pygame.transform.smoothscale(face, (most_side, most_side))
