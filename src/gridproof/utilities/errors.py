"""The errors that are about a call as a whole, and not about one puzzle."""


class UsageError(ValueError):
    """A command or a function cannot run with the arguments that it was given."""


class BatchError(RuntimeError):
    """A batch cannot go on, because its output, its workers or its cluster are not usable."""
