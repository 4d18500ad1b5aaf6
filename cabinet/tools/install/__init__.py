"""What `cabinet install` does to a system: its files, and a quiet boot."""
