"""What goes beyond the cabinet. Each part runs in a process of its own: the game's has no network."""
