"""`python -m systemd.image image|update`, which `make image` and `make update` run."""

import argparse
import subprocess
import sys
from pathlib import Path

from . import build
from .host import BuildError

TARGETS = {"image": (build.make_image, build.IMAGE), "update": (build.make_update, build.UPDATE)}


def main() -> None:
    parser = argparse.ArgumentParser("make", description="Build the SD card's image, or an update for it.")
    parser.add_argument("target", choices=TARGETS)
    parser.add_argument("--key", type=Path, default=build.KEY_FOLDER, metavar="DIR", help="the signing key's folder")
    parser.add_argument("--games", nargs="*", default=[], metavar="PACKAGE", help="more games, as pip names them")
    args = parser.parse_args()
    make, result = TARGETS[args.target]
    try:
        make(args.key.absolute(), args.games)
    except BuildError as error:
        sys.exit(f"make {args.target}: {error}")
    except subprocess.CalledProcessError as error:
        sys.exit(
            f"make {args.target}: `{' '.join(error.cmd)}` failed. {(error.stderr or b'').decode(errors='replace')}"
        )
    print(f"{result} holds version {build.built_version()} ({result.stat().st_size // 1_000_000} MB).")


main()
