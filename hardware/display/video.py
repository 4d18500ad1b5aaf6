"""Starts SDL's video with a named driver. Left to choose, SDL may silently take one that shows nothing."""

import os
from collections.abc import Sequence
from contextlib import suppress

import pygame

HINTS = {
    "SDL_NO_SIGNAL_HANDLERS": "1",  # SIGTERM and SIGINT are the game loop's
    "SDL_JOYSTICK_ALLOW_BACKGROUND_EVENTS": "1",  # a console has no focus to give
    "SDL_VIDEO_DOUBLE_BUFFER": "1",  # a frame less of lag on KMSDRM
    "SDL_TOUCH_MOUSE_EVENTS": "0",  # or each touch would come twice
    "SDL_MOUSE_TOUCH_EVENTS": "0",
    "SDL_MOUSE_FOCUS_CLICKTHROUGH": "1",  # the click that raises the window counts too
    "SDL_VIDEO_X11_WMCLASS": "cabinet",
}


def start_video(drivers: Sequence[str]) -> None:
    """Start the first of these drivers that works, or raise the last one's pygame.error."""
    pygame.display.quit()
    os.environ.update(HINTS)
    for driver in drivers[:-1]:
        with suppress(pygame.error):
            return _start(driver)
    return _start(drivers[-1])


def _start(driver: str) -> None:
    before = os.environ.get("SDL_VIDEODRIVER")
    os.environ["SDL_VIDEODRIVER"] = driver
    try:
        pygame.display.init()
    finally:
        if before is None:
            del os.environ["SDL_VIDEODRIVER"]
        else:
            os.environ["SDL_VIDEODRIVER"] = before
    if (started := pygame.display.get_driver()).lower() != driver:
        pygame.display.quit()
        raise pygame.error(f"SDL started {started}, not {driver}")
