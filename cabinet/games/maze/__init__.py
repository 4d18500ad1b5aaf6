"""Maze: a chase through a maze of dots."""
