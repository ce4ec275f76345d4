"""Readers of the platforms' downloads. Each finds whose the files are, and gives them their own names back."""
