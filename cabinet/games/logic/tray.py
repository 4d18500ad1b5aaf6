"""The tray that the pointer moves over: a grid of four by three.

Left and right run through every item in reading order and go round. Up and down change line and stop at the edge.
Without holes, Delete takes the hole's cell too.
"""

from cabinet.games.contract import DOWN, LEFT, RIGHT, UP
from cabinet.games.logic.codes import HOLE, PLACES

HOLE_KEY, DELETE, OK, END = "hole", "delete", "ok", "end"
YES, NO = "yes", "no"
AGAIN, CROSS = "again", "cross"  # keys beside the tray, for fingers: the pointer never visits them
GO_ON = "start"  # a touch anywhere, on a screen that waits for START
PLACE_NAMES = tuple(f"place_{number}" for number in range(1, PLACES + 1))  # of the row being built
FIRST = "1"
COLUMNS, LINES = 4, 3


def item_of(peg: int) -> str:
    return HOLE_KEY if peg == HOLE else str(peg)


def peg_of(item: str) -> int | None:
    if item == HOLE_KEY:
        return HOLE
    return int(item) if item.isdigit() else None


class Tray:
    def __init__(self, holes: bool) -> None:
        self.cells = (*"12345678", HOLE_KEY if holes else DELETE, DELETE, OK, END)
        self.items = tuple(dict.fromkeys(self.cells))

    def beside(self, item: str, direction: int) -> str:
        """Return where a push of the stick takes the pointer. A diagonal counts as its sideways part."""
        if direction & (LEFT | RIGHT):
            step = 1 if direction & RIGHT else -1
            return self.items[(self.items.index(item) + step) % len(self.items)]
        cell = self.cells.index(item) + (COLUMNS if direction & DOWN else -COLUMNS)
        return self.cells[cell] if 0 <= cell < len(self.cells) else item

    def way(self, start: str, goal: str) -> list[int]:
        """Return the fewest pushes from one item to another."""
        ways: dict[str, list[int]] = {start: []}
        queue = [start]
        for item in queue:
            if item == goal:
                break
            for direction in (DOWN, UP, RIGHT, LEFT):
                reached = self.beside(item, direction)
                if reached not in ways:
                    ways[reached] = [*ways[item], direction]
                    queue.append(reached)
        return ways[goal]
