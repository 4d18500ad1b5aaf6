"""Matching: 45 seconds of pairs."""
