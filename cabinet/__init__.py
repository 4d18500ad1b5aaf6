"""Firmware for a bar-top arcade cabinet. docs/architecture.md is the map."""

import os

__version__ = "1.0.0"

# pygame greets on standard output when imported, and our commands' output is read by programs.
os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
