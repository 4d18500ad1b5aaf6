"""The displays, which enlarge the small canvas onto a screen."""
