"""The stick and buttons, from pins, keys and USB."""
