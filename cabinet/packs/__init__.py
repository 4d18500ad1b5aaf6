"""Data packs: a look, mazes, card faces, languages and sounds that an owner adds without any code."""
