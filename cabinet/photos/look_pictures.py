"""A look's logo and backdrop: any picture is converted once, in another process, to a small PNG that loads quickly."""

import io
import os
import struct
import subprocess
import sys
from pathlib import Path

import pygame
from pygame import Surface

from cabinet.errors import BadInput
from cabinet.photos.job import WORKER_VARIABLES
from cabinet.photos.report import SkipReason
from cabinet.texts import Texts

MAX_SIDE = 960
MAX_BYTES = 4 << 20
CONVERSION_SECONDS = 120
_PNG_START = b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR"


def convert_picture(path: Path, name: str, *, is_logo: bool) -> bytes:
    """Return a picture file of any kind as a PNG for `load_picture`. Slow. Raises BadInput, with `name` for it."""
    role = "logo" if is_logo else "backdrop"
    command = [sys.executable, "-P", "-m", "cabinet.photos.look_worker", str(path), role, str(MAX_SIDE)]
    try:
        answer = subprocess.run(
            command, input=b"", capture_output=True, env=os.environ | WORKER_VARIABLES, timeout=CONVERSION_SECONDS
        )
    except subprocess.TimeoutExpired:
        raise BadInput(f"{name}: it takes too long to read; use a smaller picture") from None
    if answer.returncode == 0 and answer.stdout.startswith(_PNG_START):
        return answer.stdout
    reason = next((reason for reason in SkipReason if reason.encode() == answer.stdout), SkipReason.DAMAGED)
    raise BadInput(f"{name}: {Texts()(reason)}")


def load_picture(path: Path, name: str) -> Surface:
    """Load a converted picture. Its size is checked before any pixel is decoded. Raises BadInput, or OSError."""
    with path.open("rb") as file:
        content = file.read(MAX_BYTES)
    try:
        if content.startswith(_PNG_START) and max(struct.unpack_from(">II", content, len(_PNG_START))) <= MAX_SIDE:
            loaded = pygame.image.load(io.BytesIO(content), "picture.png")
            return loaded if loaded.get_bitsize() >= 24 else _in_full_colour(loaded)
    except (pygame.error, struct.error):
        pass
    raise BadInput(f"{name}: it is damaged, or is not a PNG of at most {MAX_SIDE} pixels a side")


def _in_full_colour(picture: Surface) -> Surface:
    copy = Surface(picture.size, pygame.SRCALPHA, 32)
    copy.blit(picture)
    return copy
