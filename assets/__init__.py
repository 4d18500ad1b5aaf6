"""Sprites, font, sounds, mazes, texts and wiring profiles: data that a person can edit."""
