"""Coin acceptors, and the meter, lockout and lamps."""
