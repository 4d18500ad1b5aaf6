"""Logic: five-peg code breaking."""
