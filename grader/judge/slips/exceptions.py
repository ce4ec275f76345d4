"""An exception in a beginner's words, with the line and the values on it."""

import re

from grader.judge.slips.evidence import Evidence, Slip

# A pattern of Python's message, an id, what happened, and a hint. The first that matches is used.
_EXPLANATIONS = [
    (
        r"IndexError: pop from (an )?empty",
        "index-error",
        "takes an item out of something that is empty",
        "Check that it has an item first.",
    ),
    (
        r"IndexError: .*out of range",
        "index-error",
        "asks for a position that does not exist",
        "Positions run from 0 to one less than the length, and something empty has none.",
    ),
    (
        r"KeyError",
        "key-error",
        "asks for a key that is not there",
        "Check with `in` first, or use `.get(key, default)`.",
    ),
    (
        r"ValueError: (max|min)\(\) .*empty",
        "empty-sequence",
        "asks for the largest or smallest of no items",
        "Decide what should happen when nothing is left, and check for that first.",
    ),
    (
        r"ValueError: .*(substring not found|not in (list|tuple))",
        "item-not-found",
        "looks for something that is not there",
        "Check with `in` first.",
    ),
    (
        r"ZeroDivisionError",
        "division-by-zero",
        "divides by zero",
        "Decide what the answer is when there is nothing to divide by.",
    ),
    (
        r"ValueError: (math domain error|expected a (positive|nonnegative) input)",
        "math-domain",
        "gives a mathematical function a number that it is not defined for",
        "The logarithm of 0, for one, does not exist.",
    ),
    (
        r"UnboundLocalError|NameError: .*free variable",
        "unset-variable",
        "uses a variable that has no value yet on this way through the function",
        "Set it before the `if` or the loop. A function that assigns to a name cannot also read it as a global.",
    ),
    (
        r"ValueError: (not enough|too many) values to unpack",
        "unpacking",
        "splits a value into another number of names than it has items",
        "Look at one of the items. A loop over a dict gives only its keys, unless you add `.items()`.",
    ),
    (
        r"RuntimeError: .*(changed size|keys changed|mutated) during iteration",
        "changed-while-looping",
        "loops over something that the loop itself adds to or removes from",
        "Loop over a copy, or build a new one.",
    ),
    (
        r"RecursionError",
        "recursion-too-deep",
        "is in a chain of calls that went deeper than Python allows",
        "Either no case stops the calls, or this input needs a loop in their place.",
    ),
    (
        r"\w+Error: .*NoneType",
        "none-value",
        "uses None as if it were a real value",
        "A search that finds nothing, such as `re.match` or `.get`, gives None. Check for that first.",
    ),
    (
        r"TypeError: .*unhashable",
        "unhashable",
        "uses a list, set or dict as a key, or as an item of a set",
        "Use a tuple or a string there.",
    ),
    (
        r"TypeError: '(str|tuple|bytes)' object does(n't| not) support item",
        "immutable-value",
        "tries to change a value that cannot be changed",
        "Build a new one, or work on a list.",
    ),
    (
        r"TypeError: [\w.<>]+\(\) (takes|missing|got an unexpected|got multiple)",
        "wrong-arguments",
        "calls a function with other arguments than it takes",
        "Compare the call with the function's parameters.",
    ),
    (r"TypeError", "type-error", "uses a value of the wrong type", "Look at the type of each value on that line."),
    (
        r"AttributeError",
        "attribute-error",
        "asks a value for a method or attribute that it does not have",
        "Check the spelling, and that the value is of the type that you think.",
    ),
    (r"ModuleNotFoundError|ImportError", "failed-import", "imports something that is not there", ""),
    (r"FileNotFoundError", "failed-open", "needs a file that is not there", "Hand it in beside your code."),
    (r"NotAllowed", "not-allowed", "does something that graded code may not do", ""),
    (r"EOFError: EOF when reading a line", "asks-for-input", "waits for typed input", "Use the function's parameters."),
    (
        r"(error|PatternError): .* at position \d+",
        "bad-pattern",
        "uses a regular expression that is not valid",
        "To match a piece of text exactly as it is, pass it through `re.escape`.",
    ),
    (
        r"UnicodeDecodeError",
        "decode-error",
        "reads bytes as text, though they are not valid in that encoding",
        "One character may take several bytes.",
    ),
    (r"", "exception", "raises an exception", ""),
]
_SPECIFIC = {"failed-import", "failed-open", "not-allowed", "asks-for-input"}

# The ids that say how the code failed, but not why. A homework's own known mistake says more.
GENERAL = frozenset(id for _, id, _, _ in _EXPLANATIONS) - _SPECIFIC


def explained_exception(evidence: Evidence) -> Slip | None:
    if not evidence.crash or evidence.exception in ("MemoryError", "NotImplementedError"):
        return None
    _, id, happened, hint = next(each for each in _EXPLANATIONS if re.match(each[0], evidence.error))
    message = f"{evidence.crash} {happened}. Python says: {evidence.error.rstrip('.')}."
    if evidence.values:
        values = ", ".join(f"`{name} = {value}`" for name, value in evidence.values.items())
        message += f" At that moment, {values}."
    return Slip(id, f"Your code at {message}", hint)
