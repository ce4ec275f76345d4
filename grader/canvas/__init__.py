"""Grades and feedback on their way to Canvas: as files to upload, or through its API."""
