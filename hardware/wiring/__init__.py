"""The wiring file."""
