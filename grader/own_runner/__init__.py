"""An adopted suite under its own runner, in plain Python: the yardstick for adoption, and what shows a file's need."""

from grader.own_runner.run import MAX_SECONDS, Command, OwnOutcome, OwnRun, run_suite, standard_command

__all__ = ["MAX_SECONDS", "Command", "OwnRun", "OwnOutcome", "run_suite", "standard_command"]
