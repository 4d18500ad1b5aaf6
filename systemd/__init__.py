"""The unit, the other system files and the installer."""
