"""Reads and checks a maze file. docs/maze.md describes the format.

A maze that loads can be played under both rule sets: everything can be reached and no ghost can be trapped.
"""

from pathlib import Path
from typing import NoReturn

from cabinet.asset_files import decode_text
from cabinet.errors import BadInput
from cabinet.games.maze.floor_plan import THEMES, FloorPlan
from cabinet.games.maze.grid import COLUMNS, EDGE, ROWS, Tile, TileSet, around, bit, rings, tiles

DOTS, PILLS = 240, 4
MAX_BYTES = 16_384
_SETTINGS = {"format": ("1",), "theme": THEMES}
_SIGNS = "#.o tpf^:-="
_PEN = ("###--###", "#======#", "#======#", "#======#", "########")
_TUNNEL_ROWS = range(12, 18)


def read_maze(path: Path) -> FloorPlan:
    """Read and check a maze file. Raises BadInput, as `parse_maze` does."""
    try:
        with path.open("rb") as file:
            return parse_maze(file.read(MAX_BYTES + 1), path.name)
    except OSError as fault:
        raise BadInput(f"{path.name}: {fault.strerror}") from None


def parse_maze(data: bytes, name: str) -> FloorPlan:
    """Check a maze file's bytes and return its plan. Raises BadInput with `name`, the line and the cause."""
    if len(data) > MAX_BYTES:
        raise BadInput(f"{name}: a maze file has at most {MAX_BYTES} bytes")
    return _Parser(decode_text(data), name).plan()


class _Parser:
    """Checks a file's rows. It keeps the line that each came from, so that every refusal can point at its cause."""

    def __init__(self, text: str, name: str) -> None:
        self._name = name
        self._settings: dict[str, str] = {}
        self._rows: list[str] = []
        self._lines: list[int] = []
        lines = text.lower().replace("\u00a0", " ").splitlines()
        for number, line in enumerate(map(str.strip, lines), 1):
            if line[:2].isalpha() and ":" in line and "#" not in line and not self._rows:
                self._add_setting(line, number)
            elif line and not line.startswith(";"):
                self._add_row(line, number)
        if len(self._rows) < ROWS:
            self._refuse(max(1, len(lines)), f"the maze ends after {len(self._rows)} rows: it must have {ROWS}")
        for key, allowed in _SETTINGS.items():
            if key not in self._settings:
                self._refuse(self._lines[0], f'a line such as "{key}: {allowed[0]}" must come before the maze')
        self._backwards = "".join(self._rows)[::-1].encode()

    def _add_setting(self, line: str, number: int) -> None:
        key, _, value = (part.strip() for part in line.partition(":"))
        if key not in _SETTINGS:
            self._refuse(number, f"{key[:20]!r} is no setting: there are {' and '.join(_SETTINGS)}")
        if value not in _SETTINGS[key]:
            self._refuse(number, f"{key} cannot be {value[:20]!r}: it must be {' or '.join(_SETTINGS[key])}")
        self._settings[key] = value

    def _add_row(self, line: str, number: int) -> None:
        if len(self._rows) == ROWS:
            self._refuse(number, f"one row too many: a maze has {ROWS}")
        if rest := line.lstrip(_SIGNS):
            self._refuse(number, f"{rest[0]!r} is not a sign of a maze", len(line) - len(rest) + 1)
        if len(line) != COLUMNS:
            self._refuse(number, f"this row has {len(line)} tiles: it must have {COLUMNS}")
        self._rows.append(line)
        self._lines.append(number)

    def _refuse(self, line: int, cause: str, column: int | None = None) -> NoReturn:
        raise BadInput(f"{self._name}, line {line}{f', column {column}' if column else ''}: {cause}")

    def _refuse_any(self, faulty: TileSet, cause: str) -> None:
        for x, y in tiles(faulty):
            self._refuse(self._lines[y], cause, x + 1)

    def _marked(self, signs: str) -> TileSet:
        digits = "".join("1" if sign in signs else "0" for sign in _SIGNS)
        return int(self._backwards.translate(bytes.maketrans(_SIGNS.encode(), digits.encode())), 2)

    def _pair(self, sign: str, what: str) -> Tile:
        marked = self._marked(sign)
        cause = f"{what} must be marked once, as {sign.upper() * 2}"
        if not marked:
            self._refuse(self._lines[0], cause)
        left = next(tiles(marked))
        self._refuse_any(marked ^ bit(left) * 3, cause)
        return left

    def plan(self) -> FloorPlan:
        self._refuse_any(EDGE & ~self._marked("#t"), "the edge must be wall or tunnel")
        floor, tunnel = self._marked(".o tpf^:"), self._marked("t")
        plan = FloorPlan(
            theme=self._settings["theme"],
            floor=floor,
            dots=self._marked(".:"),
            pills=self._marked("o"),
            tunnel=tunnel,
            no_up=self._marked("^:"),
            pen=self._marked("-="),
            mouths=self._mouths(tunnel, floor),
            start=self._pair("p", "the player's start"),
            fruit=self._pair("f", "the fruit's place"),
            doorstep=self._doorstep(floor),
        )
        self._check_paths(plan)
        self._check_food(plan)
        return plan

    def _mouths(self, tunnel: TileSet, floor: TileSet) -> tuple[Tile, Tile]:
        cause = "the tunnel must be one row of T at mid height, running in from both edges"
        y = next((y for y in _TUNNEL_ROWS if self._rows[y][0] == self._rows[y][-1] == "t"), None)
        if y is None:
            self._refuse_any(tunnel, cause)
            self._refuse(self._lines[ROWS // 2], cause)
        left, right = COLUMNS - len(self._rows[y].lstrip("t")), len(self._rows[y].rstrip("t")) - 1
        if left >= right:
            self._refuse(self._lines[y], "the tunnel must have two mouths")
        self._refuse_any(tunnel & ~sum(bit((x, y)) for x in range(COLUMNS) if not left <= x <= right), cause)
        self._refuse_any((tunnel << COLUMNS | tunnel >> COLUMNS) & floor, "the tunnel must have wall above and below")
        self._refuse_any((bit((left, y)) | bit((right, y))) & ~floor, "the tunnel ends in a wall")
        return (left, y), (right, y)

    def _doorstep(self, floor: TileSet) -> Tile:
        x, y = self._pair("-", "the pen's door")
        cause = "the pen must be six by three tiles of = inside a wall, its door in the middle of the top"
        for down, wanted in enumerate(_PEN):
            if y + down >= ROWS or self._rows[y + down][max(0, x - 3) : x + 5] != wanted:
                self._refuse(self._lines[min(y + down, ROWS - 1)], cause)
        self._refuse_any(self._marked("=") & ~sum(bit((x - 2, y + down)) * 0b111111 for down in (1, 2, 3)), cause)
        self._refuse_any(bit((x, y - 1)) * 3 & ~floor, "the pen's door must open on to a path")
        return x, y - 1

    def _check_paths(self, plan: FloorPlan) -> None:
        paths = plan.floor & ~plan.tunnel  # the house rules keep the ghosts out of the tunnel
        left, right, up, down = paths << 1, paths >> 1, paths << COLUMNS, paths >> COLUMNS
        two_exits = left & right | up & down | (left | right) & (up | down)
        self._refuse_any(paths & ~two_exits, "a dead end for the ghosts, who never turn back")
        self._refuse_any(plan.no_up & ~(left & right), "a junction with no way up needs a path to left and right")
        self._refuse_any(paths & ~sum(rings(bit(plan.start), paths)), "this cannot be reached from the start")
        reached, front = 0, bit(plan.doorstep)
        while front:
            reached |= front
            front = (front << 1 | front >> 1 | front << COLUMNS | (front & ~plan.no_up) >> COLUMNS) & paths & ~reached
        self._refuse_any(paths & ~reached, "a hiding place: every way here is barred to a hunting ghost")
        self._refuse_any(around(plan.pen) & bit(plan.start) * 3, "the player cannot start at the pen's door")

    def _check_food(self, plan: FloorPlan) -> None:
        for what, found, wanted in (("dots", plan.dots, DOTS), ("pills", plan.pills, PILLS)):
            if found.bit_count() != wanted:
                self._refuse(self._lines[0], f"the maze has {found.bit_count()} {what}: it must have {wanted}")
        corners = set()
        for x, y in tiles(plan.pills):
            corner = (x < COLUMNS // 2, y < ROWS // 2)
            if corner in corners:
                self._refuse(self._lines[y], "a second pill in this quarter: each corner has one", x + 1)
            corners.add(corner)
