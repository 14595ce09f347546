"""Keep glibc from holding on to memory that the server has freed. Other systems need nothing."""

import ctypes
import platform

_GLIBC = ctypes.CDLL(None) if platform.libc_ver()[0] == "glibc" else None
_M_ARENA_MAX = -8


def share() -> None:
    """Make the threads share two heaps, since each heap grows to the largest job it ever saw."""
    if _GLIBC:
        _GLIBC.mallopt(_M_ARENA_MAX, 2)


def trim() -> None:
    """Give back the free pages that the index's large buffers leave inside a heap."""
    if _GLIBC:
        _GLIBC.malloc_trim(0)
