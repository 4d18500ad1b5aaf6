"""The games of this cabinet, in the order of the select screen."""

from cabinet.app.game_loader import load_catalogue

GAMES = dict(load_catalogue())
