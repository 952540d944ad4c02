"""The error by which a command, a condition or a formula says that it cannot go on."""


class CommandError(Exception):
    """A command cannot do its work. The message is for the designer."""
