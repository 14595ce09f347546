"""Faults that a user can mend. Each message names the place and the cause."""


class LasieError(Exception):
    """The base of every error that lasie raises on purpose."""


class InputError(LasieError):
    """A file or document cannot be read."""


class PackError(LasieError):
    """A pack, or a list or grammar in it, is faulty."""


def cause_of(error: Exception) -> str:
    """Return an error's message, marked as ours if it is not one that a user can mend."""
    if isinstance(error, LasieError):
        return str(error)
    return f"a fault in lasie: {type(error).__name__}: {error}"
