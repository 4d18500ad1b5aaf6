"""The process that converts a look's picture: `python -m cabinet.photos.look_worker FILE logo|backdrop MAX_SIDE`.

It prints the PNG, or the reason why the picture cannot be used.
"""

import sys
from pathlib import Path

from cabinet.photos import framing
from cabinet.photos.decoding import decode
from cabinet.photos.report import Unusable
from cabinet.photos.worker import limit_own_process


def main(path: str, role: str, max_side: str) -> None:
    limit_own_process()
    try:
        with Path(path).open("rb") as file:
            picture = decode(file)
    except Unusable as unusable:
        sys.stdout.buffer.write(unusable.reason.encode())
        return
    picture = framing.as_logo(picture) if role == "logo" else picture
    picture.thumbnail((int(max_side), int(max_side)))
    sys.stdout.buffer.write(framing.encode_png(picture))


if __name__ == "__main__":
    main(*sys.argv[1:])
