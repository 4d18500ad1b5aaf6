"""The one error that drivers raise on purpose."""


class HardwareError(Exception):
    """A device or the wiring file cannot be used. The message is one line: the cause, and what to do."""
