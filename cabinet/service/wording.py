"""Dates and lengths of time as the menu writes them: in figures, which read the same in every language."""

from cabinet.store.days import stamp


def moment(unix_seconds: float) -> str:
    return stamp(int(unix_seconds))[:-3]


def minutes_and_seconds(seconds: int) -> str:
    return f"{seconds // 60}:{seconds % 60:02}"
