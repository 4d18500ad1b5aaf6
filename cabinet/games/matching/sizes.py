"""The deck sizes on offer. Each is named columns x rows, and has a board of that name."""

from typing import NamedTuple

PRESETS = (
    *("2x2", "3x2", "4x2", "2x4", "4x3", "3x4", "4x4", "5x4", "4x5"),
    *("6x4", "4x6", "6x5", "6x6", "8x6", "6x8", "8x8", "12x8", "8x12"),
)
DEFAULT_PRESET = "4x4"


class Size(NamedTuple):
    columns: int
    rows: int

    @classmethod
    def of(cls, preset: str) -> "Size":
        columns, rows = preset.split("x")
        return cls(int(columns), int(rows))

    @property
    def pairs(self) -> int:
        return self.columns * self.rows // 2
