"""What a player sees around the games, one module a screen."""
