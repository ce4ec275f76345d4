"""Getting work from Canvas, and grades back to it or to another platform."""
