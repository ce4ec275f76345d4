"""A course on disk: course.yaml, and an assignment.yaml for each homework."""

from grader.course.assignment import Assignment, Limits, Part
from grader.course.course import Course

__all__ = ["Assignment", "Course", "Limits", "Part"]
