"""The built-in games, loaded as the cabinet loads them."""

from cabinet.app.game_loader import BUILT_IN, load_catalogue

GAMES = load_catalogue(BUILT_IN)
