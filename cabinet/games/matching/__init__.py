"""Matching: find the pairs, against the clock or against a friend."""
