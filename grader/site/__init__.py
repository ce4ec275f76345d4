"""The staff site: pages over the same actions as the commands."""
