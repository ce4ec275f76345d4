"""Answer keys for Homework 1: what is right, and the known ways to go wrong. Never given to students."""
