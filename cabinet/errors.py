"""The one error that people are meant to see."""


class BadInput(Exception):
    """A file, argument or value that cannot be used. The message is one line and names the cause."""
