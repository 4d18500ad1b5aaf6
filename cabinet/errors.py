"""The one error that people are meant to see."""

_MAX_LETTERS = 500


class BadInput(Exception):
    """A file, argument or value that cannot be used. The message is one line and names the cause."""

    def __str__(self) -> str:
        return abridged(super().__str__())


def abridged(message: str) -> str:
    """One that quotes a very long name loses its middle, since the place comes first and the cause last."""
    half = _MAX_LETTERS // 2 - 3
    return message if len(message) <= _MAX_LETTERS else f"{message[:half]} ... {message[-half:]}"
