"""Errors whose message is written for the user."""


class ToolError(Exception):
    """Something that the user can act on. The command line prints it without a traceback."""


class BuildError(ToolError):
    """A source file or an image was refused."""
