"""Views of a Result: pages, results.json, the terminal and grades.csv. None of them works out a score."""
