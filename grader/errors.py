"""The one error that a command shows without a traceback."""


class UserError(Exception):
    """Something that whoever ran the command can put right. The message names the file and the cause."""
