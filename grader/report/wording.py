"""What every view says in the same words."""

from grader.result import Kind, Outcome, PartResult, Result

LABELS = {
    Kind.WRONG: "Wrong answer",
    Kind.NOT_ATTEMPTED: "Not attempted",
    Kind.NOT_FOUND: "Not found",
    Kind.CRASHED: "Crashed",
    Kind.TOO_SLOW: "Too slow",
    Kind.FORBIDDEN: "Forbidden call",
    Kind.SKIPPED: "Skipped",
    Kind.ERROR: "Grader error",
}
MEANINGS = {
    Kind.WRONG: "Your code ran, but its answer is not right.",
    Kind.NOT_ATTEMPTED: "This is not written yet.",
    Kind.NOT_FOUND: "The function could not be found. Check its name against the handout.",
    Kind.CRASHED: "Your code stopped before it returned an answer.",
    Kind.TOO_SLOW: "Your code ran out of time. Look for a loop that never ends, or for work done over and over.",
    Kind.FORBIDDEN: "Your code made a library call that this part asks you to do without.",
    Kind.SKIPPED: "This test did not run, so it earned nothing.",
    Kind.ERROR: "The grader failed here. That is not your fault.",
}
NOT_MARKED = "not marked yet"
HIDDEN_TESTS_REMAIN = "These are the public tests only. Hidden tests remain, and they count towards your grade."


def label(test: Outcome) -> str:
    """How a test went, in a word or two."""
    if test.failure is None:
        return "Passed"
    return "Partly right" if test.score > 0 and test.failure.kind is Kind.WRONG else LABELS[test.failure.kind]


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def listed(names: list[str], limit: int = 5, separator: str = ", ") -> str:
    more = f" and {len(names) - limit:,} more" if len(names) > limit else ""
    return separator.join(names[:limit]) + more


def unmarked_notice(parts: list[PartResult]) -> str:
    titles = ", ".join(f"“{part.title}”" for part in parts)
    return f"Not marked yet, and so not in this total: {titles}."


def no_grade_heading(result: Result) -> str:
    return "This submission is not graded yet" if result.status == "error" else "This submission could not be graded"
