"""The judge: it holds the answers, runs the suites against a student process, and gives a Result."""

from grader.judge.judge import Judge, list_tests

__all__ = ["Judge", "list_tests"]
