"""Everything of Maze that draws. It reads the rules and never changes them."""
