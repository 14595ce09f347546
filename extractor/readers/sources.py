"""Find the files behind a command's inputs, and read each in its format."""

import gzip
import sys
import zlib
from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager, nullcontext
from io import BufferedIOBase
from pathlib import Path

from lasie.ontology.errors import InputError

from ..document import Document
from .jsonl import read_jsonl
from .lines import Lines, Source
from .plain import read_plain
from .sgml import looks_like_sgml, read_sgml

STANDARD_INPUT = "-"

_Reader = Callable[[Source], Iterator[Document | InputError]]
_READERS: dict[str, _Reader] = {
    ".jsonl": read_jsonl,
    ".ndjson": read_jsonl,
    ".sgm": read_sgml,
    ".sgml": read_sgml,
}
_READ_IN_FOLDERS = {*_READERS, ".txt", ".text", ""}


def read_documents(inputs: Iterable[str], encoding: str | None) -> Iterator[Document | InputError]:
    """Yield each document in order, or in its place the reason why it cannot be read."""
    for given in inputs:
        path = Path(given)
        if given == STANDARD_INPUT or not path.is_dir():
            yield from _read_file(
                given, "stdin" if given == STANDARD_INPUT else path.name, encoding
            )
            continue
        files = [
            file
            for file in sorted(path.rglob("*"))
            if not file.is_dir()
            if not any(part.startswith(".") for part in file.relative_to(path).parts)
        ]
        if not files:
            yield InputError(f"{given}: the folder has no files")
        for file in files:
            if _suffix(file.name) in _READ_IN_FOLDERS or file.suffix[1:].isdigit():
                yield from _read_file(str(file), file.relative_to(path).as_posix(), encoding)
            else:
                yield InputError(
                    f"{file}: skipped, as it is not text, JSON Lines or SGML by its name"
                )


def _suffix(name: str) -> str:
    return Path(name.lower().removesuffix(".gz")).suffix


def _open(path: str) -> AbstractContextManager[BufferedIOBase]:
    if path == STANDARD_INPUT:
        return nullcontext(sys.stdin.buffer)  # type: ignore[arg-type]
    return gzip.open(path) if path.lower().endswith(".gz") else Path(path).open("rb")


def _read_file(path: str, name: str, encoding: str | None) -> Iterator[Document | InputError]:
    label = name if path == STANDARD_INPUT else path
    try:
        with _open(path) as stream:
            lines = Lines(stream, encoding)
            reader = _READERS.get(_suffix(name)) or _reader_for(lines.opening(), path)
            # A file name that is not Unicode still needs an id that is.
            yield from reader(Source(label, name.encode(errors="replace").decode(), lines))
    except InputError as error:
        yield InputError(f"{label}:{error}")
    except (OSError, EOFError, zlib.error) as error:
        yield InputError(f"{label}: {getattr(error, 'strerror', None) or error}")


def _reader_for(opening: str, path: str) -> _Reader:
    if looks_like_sgml(opening):
        return read_sgml
    return read_jsonl if path == STANDARD_INPUT and opening.startswith('{"') else read_plain
