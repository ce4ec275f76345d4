"""The errors that a command shows without a traceback."""


class UserError(Exception):
    """Something that whoever ran the command can put right. The message names the file and the cause."""


class CannotConfine(UserError):
    """This machine cannot keep student code from the answers. The message says why."""
