"""Checks the sheet of card faces that a data pack brings."""

from cabinet.asset_files import decode_text
from cabinet.errors import BadInput
from cabinet.ui.sprites import Art, parse_sheet

MIN_FACES = 2
MAX_FACES = 128
MAX_FACE_PIXELS = 32


def check_faces(data: bytes, source: str) -> None:
    """Raise BadInput unless every face can be seen, fits a card and differs from all the others."""
    faces = parse_sheet(decode_text(data), source)
    if not MIN_FACES <= len(faces) <= MAX_FACES:
        raise BadInput(f"{source}: it must have from {MIN_FACES} to {MAX_FACES} faces, and it has {len(faces)}")
    names_by_picture: dict[tuple[str, ...], str] = {}
    for name, art in faces.items():
        if max(art.size) > MAX_FACE_PIXELS:
            raise BadInput(f"{source}: the face {name!r} has more than {MAX_FACE_PIXELS} pixels a side")
        if not art.letters.strip("."):
            raise BadInput(f"{source}: the face {name!r} is empty")
        twin = names_by_picture.setdefault(_without_margins(art), name)
        if twin != name:
            raise BadInput(f"{source}: the faces {twin!r} and {name!r} look the same")


def _without_margins(art: Art) -> tuple[str, ...]:
    width = art.size[0]
    inked = [divmod(index, width) for index, letter in enumerate(art.letters) if letter != "."]
    left, right = min(column for _, column in inked), max(column for _, column in inked)
    return tuple(
        art.letters[row * width + left : row * width + right + 1] for row in range(inked[0][0], inked[-1][0] + 1)
    )
