"""Finds similar work, as leads for a person. Nothing here changes a score."""
