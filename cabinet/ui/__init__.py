"""The cabinet's look: one palette, one font, one frame style."""
