"""Decode a file line by line, so that a bad byte costs only the document that it is in."""

import io
import re
from collections.abc import Iterator
from itertools import chain
from typing import NamedTuple

from lasie.ontology.errors import InputError

from ..document import MAX_CHARACTERS

# JSON may spend six characters on one, so a line can be longer than its document.
_LONGEST_LINE = 6 * MAX_CHARACTERS
_UNDECODED = re.compile("[\udc80-\udcff\0]")


class Lines:
    """The numbered lines of a file, with their endings. Undecodable bytes are kept as marks."""

    def __init__(self, stream: io.BufferedIOBase, encoding: str | None) -> None:
        self.encoding = encoding
        self._file = io.TextIOWrapper(
            stream,  # type: ignore[type-var]
            "utf-8-sig" if encoding in {None, "utf-8"} else encoding,
            errors="surrogateescape",
            newline="",
        )
        self._peeked: list[str] = []

    def _read(self) -> str:
        try:
            line = self._file.readline(_LONGEST_LINE)
        except UnicodeError as error:
            raise InputError(f"1: not {self.encoding}: {error}") from None
        if len(line) == _LONGEST_LINE:
            raise InputError(f" a line has more than {_LONGEST_LINE:,} characters")
        return line

    def opening(self) -> str:
        """Return the first line that is not blank, without consuming it."""
        for line in iter(self._read, ""):
            self._peeked.append(line)
            if line.strip():
                return line.lstrip()
        return ""

    def __iter__(self) -> Iterator[tuple[int, str]]:
        return enumerate(chain(self._peeked, iter(self._read, "")), 1)

    def fault(self, line: str) -> str | None:
        """Return why a line is not text, if it is not."""
        bad = _UNDECODED.search(line)
        if not bad:
            return None
        if "\0" in line:
            return "not text (it has NUL bytes); if it is UTF-16, pass --encoding utf-16"
        byte = bad[0].encode(errors="surrogateescape").hex()
        return f"byte 0x{byte} is not {self.encoding or 'UTF-8'}; pass --encoding, such as cp1252"


class Source(NamedTuple):
    """`label` names a file in messages, and `name` in its documents' ids."""

    label: str
    name: str
    lines: Lines

    def error(self, line: int, cause: object) -> InputError:
        """Return an error that names the file, the line and the cause."""
        return InputError(f"{self.label}:{line}: {cause}")
