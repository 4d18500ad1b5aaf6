"""Copies of the store: backup files, automatic backups, restore, and recovery from damage."""
