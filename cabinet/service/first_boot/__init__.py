"""The screens that only a start can open: the first-boot set-up, and the trial of a new wiring."""
