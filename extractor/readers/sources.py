"""Find the files behind a command's inputs, and read each in its format."""

import gzip
import sys
import zlib
from collections.abc import Iterable, Iterator
from contextlib import AbstractContextManager, nullcontext
from io import BufferedIOBase, BytesIO
from pathlib import Path

from lasie.ontology.errors import InputError

from ..document import Document
from .formats import BY_MEDIA_TYPE, BY_SUFFIX, TEXT_SUFFIXES, format_by_opening, suffix_of
from .lines import Lines, Source

STANDARD_INPUT = "-"
MEDIA_TYPES = tuple(BY_MEDIA_TYPE)


def read_documents(inputs: Iterable[str], encoding: str | None) -> Iterator[Document | InputError]:
    """Yield each document in order, or in its place the reason why it cannot be read."""
    for given in inputs:
        path = Path(given)
        if given == STANDARD_INPUT or not path.is_dir():
            name = "stdin" if given == STANDARD_INPUT else path.name
            yield from _read_file(given, name, encoding)
            continue
        files = [
            file
            for file in sorted(path.rglob("*"))
            if not file.is_dir()
            # Word keeps a lock file, ~$name.docx, beside a document that is open.
            if not any(part.startswith((".", "~$")) for part in file.relative_to(path).parts)
        ]
        if not files:
            yield InputError(f"{given}: the folder has no files")
        for file in files:
            suffix = suffix_of(file.name)
            if suffix in BY_SUFFIX or suffix in TEXT_SUFFIXES or suffix[1:].isdigit():
                yield from _read_file(str(file), file.relative_to(path).as_posix(), encoding)
            else:
                yield InputError(f"{file}: skipped, as lasie has no reader for {suffix} files")


def read_bytes(
    data: bytes, media_type: str, name: str, encoding: str | None = None
) -> Iterator[Document | InputError]:
    """Yield the documents in a request's body, which is of one of `MEDIA_TYPES`."""
    kind = media_type.partition(";")[0].strip().lower()
    found = BY_MEDIA_TYPE.get("application/xml" if kind.endswith("/atom+xml") else kind)
    if found is None:
        yield InputError(f"{name}: no reader for {kind}; send one of {', '.join(MEDIA_TYPES)}")
        return
    try:
        "x".encode(encoding or "utf-8")  # "base64" is a codec too, but not one for text
    except (LookupError, ValueError):
        yield InputError(f"{name}: no text encoding is called {encoding}")
        return
    try:
        yield from found.read(Source(name, name, Lines(BytesIO(data), encoding)))
    except InputError as error:
        yield _placed(name, error)


def _open(path: str) -> AbstractContextManager[BufferedIOBase]:
    if path == STANDARD_INPUT:
        return nullcontext(sys.stdin.buffer)  # type: ignore[arg-type]
    return gzip.open(path) if path.lower().endswith(".gz") else Path(path).open("rb")


def _placed(label: str, error: InputError) -> InputError:
    """Put a file's name before a cause, which may open with a line number."""
    cause = str(error).strip()
    return InputError(f"{label}:{cause}" if cause[:1].isdigit() else f"{label}: {cause}")


def _read_file(path: str, name: str, encoding: str | None) -> Iterator[Document | InputError]:
    piped = path == STANDARD_INPUT
    label = name if piped else path
    try:
        with _open(path) as stream:
            lines = Lines(stream, encoding)
            found = BY_SUFFIX.get(suffix_of(name))
            found = found or format_by_opening(lines.opening(), piped=piped)
            # A file name that is not Unicode still needs an id that is.
            yield from found.read(Source(label, name.encode(errors="replace").decode(), lines))
    except InputError as error:
        yield _placed(label, error)
    except (OSError, EOFError, zlib.error) as error:
        yield InputError(f"{label}: {getattr(error, 'strerror', None) or error}")
