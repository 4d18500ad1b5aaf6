"""Drivers. Nothing here knows about games, scores or prices."""
