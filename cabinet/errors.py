"""The error for bad input, whose message is shown to people as it is."""

_MAX_LETTERS = 500


class BadInput(Exception):
    """A file, argument or value that cannot be used. The message is one line and names the cause."""

    def __str__(self) -> str:
        return abridged(super().__str__())


def abridged(message: str) -> str:
    """Return a message without its middle if it is very long, since the place comes first and the cause last."""
    half = _MAX_LETTERS // 2 - 3
    return message if len(message) <= _MAX_LETTERS else f"{message[:half]} ... {message[-half:]}"
