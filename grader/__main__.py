import os
import sys

# `python -m` puts this folder first, where a student's tokenize.py or random.py would replace Python's own.
if sys.path[0] == os.getcwd():  # noqa: PTH109
    del sys.path[0]

from grader.cli import main  # noqa: E402

main()
