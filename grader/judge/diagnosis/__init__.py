"""Naming a mistake by how the code behaves, and showing it on a tiny input that is not hidden."""
