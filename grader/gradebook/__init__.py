"""A course's record of the term. It stores facts; every grade, penalty and total is derived from them when asked."""

from grader.gradebook.book import Gradebook

__all__ = ["Gradebook"]
