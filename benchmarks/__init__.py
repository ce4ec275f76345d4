"""Accuracy and speed, measured beside the tools that people would otherwise use."""
