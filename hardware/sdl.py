"""Direct calls into the SDL that pygame has loaded, for the few functions that pygame does not offer."""

import ctypes
from types import ModuleType

import pygame


def library_behind(module: ModuleType) -> ctypes.CDLL | None:
    """Return a handle to the SDL libraries that a pygame module links to. Its calls release the interpreter lock.

    Returns None on Windows, where a handle does not reach the libraries behind it.
    """
    library = ctypes.CDLL(module.__file__)
    return library if hasattr(library, "SDL_WasInit") else None


class _DisplayMode(ctypes.Structure):
    _fields_ = (
        ("format", ctypes.c_uint32),
        ("width", ctypes.c_int),
        ("height", ctypes.c_int),
        ("refresh_hz", ctypes.c_int),
        ("driver_data", ctypes.c_void_p),
    )


def set_fullscreen_mode(window: pygame.Window, size: tuple[int, int], refresh_hz: int) -> None:
    """Switch the screen to this mode, or the nearest that it has.

    pygame cannot ask for a refresh rate, and SDL would keep the console's, which on a 4K television is often 30 Hz.
    """
    if sdl := library_behind(pygame.display):
        sdl.SDL_GetWindowFromID.restype = ctypes.c_void_p
        handle = ctypes.c_void_p(sdl.SDL_GetWindowFromID(window.id))
        sdl.SDL_SetWindowDisplayMode(handle, ctypes.byref(_DisplayMode(0, *size, refresh_hz)))
    window.set_fullscreen(desktop=False)
