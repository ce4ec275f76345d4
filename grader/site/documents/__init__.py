"""Handed-in files as a marker sees them. Nothing in them can run, or load anything from elsewhere."""
