"""Reads standard input, and prints each word's count."""

raise NotImplementedError
