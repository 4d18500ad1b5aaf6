"""Every screen, twelve to a picture: `python -m tests.contact_sheet [WxH ...] [LANGUAGE] [TOUR.py ...]`."""

import sys
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory

import pygame

from cabinet.ui import font
from cabinet.ui.palette import WHITE
from tests.tours import all_tours, load_tour
from tests.visitor import Visitor

SHEETS = Path(__file__).parents[1] / "build" / "contact-sheet"
GAP = 14


def shots(tours, size, language):
    for walk in tours:
        with TemporaryDirectory() as folder, Visitor(Path(folder, "data"), size=size) as visitor:
            for name in walk(visitor.set(language=language), Path(folder)):
                visitor.wait(6)
                yield name, pygame.transform.smoothscale(visitor.shot(), visitor.rig.display.canvas.get_size())


def make_sheets(tours, size, language):
    every, columns, number = shots(tours, size, language), 4 if size[0] > size[1] else 6, 0
    while batch := list(islice(every, 12)):
        width, height = (side + GAP for side in batch[0][1].get_size())
        sheet = pygame.Surface((width * columns, height * 12 // columns))
        sheet.fill((70, 70, 70))
        for place, (name, shot) in enumerate(batch):
            left, top = place % columns * width + GAP // 2, place // columns * height
            sheet.blit(font.lettering(name, WHITE), (left, top))
            sheet.blit(shot, (left, top + GAP - 1))
        number += 1
        pygame.image.save(sheet, path := SHEETS / f"{size[0]}x{size[1]}-{language}-{number:02}.png")
        print(path)


if __name__ == "__main__":
    SHEETS.mkdir(parents=True, exist_ok=True)
    language = next((word for word in sys.argv[1:] if word.isalpha()), "en")
    tours = [load_tour(word) for word in sys.argv[1:] if word.endswith(".py")] or all_tours()
    for panel in [word for word in sys.argv[1:] if word[0].isdigit()] or ["640x480", "768x1024"]:
        make_sheets(tours, tuple(map(int, panel.split("x"))), language)
