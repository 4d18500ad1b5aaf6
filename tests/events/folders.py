"""Organisers' folders for the tests and the tour."""

from pathlib import Path

from PIL import Image, ImageDraw

from tests.photos.pictures import album

EXAMPLE = Path(__file__).parents[2] / "docs" / "example_event" / "event.toml"


def event_folder(folder, toml=None, photos=0):
    folder.mkdir(parents=True, exist_ok=True)
    album(folder, range(photos))
    if toml is not None:
        (folder / "event.toml").write_bytes(toml if isinstance(toml, bytes) else toml.encode())
    return folder


def save_logo(path, colour=(40, 170, 235)):
    """Save a sailing boat on a clear ground."""
    logo = Image.new("RGBA", (300, 200))
    pen = ImageDraw.Draw(logo)
    pen.polygon([(160, 0), (160, 140), (50, 140)], fill=colour)
    pen.polygon([(20, 155), (280, 155), (240, 199), (60, 199)], fill="white")
    logo.save(path)
