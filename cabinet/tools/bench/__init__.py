"""`cabinet bench`: each speed goal measured beside its baseline. docs/speed.md gives the methods."""
