"""Bytes to text."""

from grader.text import decode

__all__ = ["decode"]
