"""The engine: from submissions to grades and feedback. It knows nothing of any one course."""
