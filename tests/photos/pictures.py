"""Pictures for the tests to bring, and ways to look at what became of them."""

import random

import pillow_heif
from PIL import Image

from cabinet.photos.index import read_index
from cabinet.photos.shelf import deck_folder

pillow_heif.register_heif_opener()

RED, GREEN, BLUE, YELLOW, WHITE = (230, 20, 20), (20, 200, 20), (20, 20, 230), (240, 230, 20), (255, 255, 255)


def photo(seed, size=(120, 90)):
    """Soft blotches, different for each seed."""
    return Image.frombytes("RGB", (4, 3), random.Random(seed).randbytes(36)).resize(size, Image.Resampling.BICUBIC)


def quarters(size=(120, 80)):
    image = Image.new("RGB", (2, 2))
    image.putdata([RED, GREEN, BLUE, YELLOW])
    return image.resize(size, Image.Resampling.NEAREST)


def save(image, path, **options):
    path.parent.mkdir(parents=True, exist_ok=True)
    image.save(path, **options)
    return path


def album(folder, seeds):
    for seed in seeds:
        save(photo(seed), folder / f"{seed:03}.jpg")
    return folder


def stored_faces(data, name="party"):
    folder = deck_folder(data, name)
    return [Image.open(folder / face).copy() for face in read_index(folder).faces]


def colour_at(image, across, down):
    """The nearest of the five colours, at fractions of its width and height."""
    pixel = image.getpixel((int(image.width * across), int(image.height * down)))
    near = [
        known
        for known in (RED, GREEN, BLUE, YELLOW, WHITE)
        if all(abs(a - b) < 40 for a, b in zip(known, pixel, strict=True))
    ]
    return near[0] if near else pixel


def corners(image):
    return [colour_at(image, across, down) for down in (0.1, 0.9) for across in (0.1, 0.9)]


def everything_in(folder):
    found = (path for path in folder.rglob("*") if path.is_file() and path.name != ".lock")
    return {path.relative_to(folder): path.read_bytes() for path in found}
