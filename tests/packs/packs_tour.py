"""The menu's pages for data packs."""

import os
from unittest.mock import patch

from tests.packs.making import MAZE, folder_of
from tests.service.at_the_menu import Operator


def tour(cabinet, folder):
    operator, stick = Operator(cabinet), folder / "PACKS"
    stick.mkdir(parents=True)
    with patch.dict(os.environ, CABINET_STICK=str(stick)):
        operator.enter().point("packs")
        yield "home"
        operator.tap("a")
        yield "packs"
        operator.tap("a")
        yield "none-on-stick"
        folder_of(stick / "anchor", {"mazes/1.txt": MAZE})
        folder_of(stick / "broken", {"mazes/1.txt": MAZE.replace("#o", "#x", 1)})
        operator.tap("a")
        yield "on-stick"
        operator.choose("broken")
        yield "refused"
        operator.tap("b")
        operator.choose("anchor")
        yield "added"
        operator.tap("a")
    operator.choose("pack.anchor")
    yield "pack"
    folder_of(cabinet.store.folder / "packs" / "spoilt", {"pack.toml": "title ="})
    cabinet.wait(30)
    operator.enter("status").point("alert.pack.spoilt")
    yield "alert"
    for name in ("spoilt", "anchor"):
        operator.enter("packs").point(f"pack.{name}")
        yield f"list-{name}"
        operator.tap("a")
        operator.sees()
        operator.point("remove_pack").sees()
        operator.tap("a")
        yield f"remove-{name}"
        operator.agree().sees()
        cabinet.wait(30)
