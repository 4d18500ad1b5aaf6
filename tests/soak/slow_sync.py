"""Builds slow_sync.c, and reaches its variables from inside a process that has it preloaded."""

import ctypes
import os
import subprocess
from pathlib import Path


def environment(folder):
    library = folder / "slow_sync.so"
    subprocess.run(["cc", "-shared", "-fPIC", "-o", library, Path(__file__).with_suffix(".c")], check=True)
    return {**os.environ, "LD_PRELOAD": str(library)}


def variable(name):
    return ctypes.c_int.in_dll(ctypes.CDLL(None), name)
