"""`python -m grader.gradescope.runner.rehearsal SOURCE`: does the model answer pass with only what the zip holds?"""

import sys
from pathlib import Path

from grader.errors import UserError
from grader.gradescope.runner.grading import load_assignment
from grader.judge import Judge
from grader.kit.model import require_passing_model

if __name__ == "__main__":
    try:
        # Unconfined, since an image is built under other rules than it runs under, and the code is the course's own.
        with Judge(load_assignment(Path(sys.argv[1])), confine=False, diagnose="never") as judge:
            require_passing_model(judge)
    except UserError as error:
        sys.exit(str(error))
