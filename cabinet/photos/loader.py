"""Loading a stored deck as surfaces that a view can draw."""

import io
import math
from pathlib import Path

import pygame
from pygame import Surface

from cabinet.photos.index import name_for, read_index
from cabinet.photos.shelf import BUILTIN, deck_folder
from cabinet.ui.photos import Photos

MAX_FACE_PIXELS = 12_000_000  # of all faces together: those of a very large deck are kept smaller
MAX_PICTURE_BYTES = 2 << 20


def load_photos(data: Path, name: str) -> Photos:
    """Load a deck, without any picture that is missing or damaged. Slow, so not for the frame thread."""
    if name == BUILTIN:
        return Photos()
    folder = deck_folder(data, name)
    index = read_index(folder)
    max_side = math.isqrt(MAX_FACE_PIXELS // max(1, len(index.faces)))
    faces = (_load(folder, face) for face in index.faces)
    return Photos(
        tuple(_shrunk(face, max_side) for face in faces if face is not None),
        _load(folder, index.back),
        _load(folder, index.logo),
    )


def load_logo(data: Path, name: str) -> Surface | None:
    """Load a deck's logo alone, if it has one. Not for the frame thread."""
    folder = deck_folder(data, name)
    return _load(folder, read_index(folder).logo)


def _load(folder: Path, name: str | None) -> Surface | None:
    if name is None:
        return None
    try:
        with (folder / name).open("rb") as file:
            content = file.read(MAX_PICTURE_BYTES)
        # The name is a checksum. pygame alone would show a cut-off file as half a picture.
        return pygame.image.load(io.BytesIO(content), name) if name_for(content) == name else None
    except (OSError, pygame.error):
        return None


def _shrunk(face: Surface, max_side: int) -> Surface:
    if face.get_width() <= max_side or face.get_bitsize() < 24:
        return face
    return pygame.transform.smoothscale(face, (max_side, max_side))
