"""Wink, an example game for Night Owl Arcade."""
